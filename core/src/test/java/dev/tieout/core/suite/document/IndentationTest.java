package dev.tieout.core.suite.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.SuiteRefusedException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class IndentationTest {
  private static final List<String> LINES =
      """
      name: nightly
      variables:
        day: monday
      reconciliations:
        orders:
          source:
            connection: shop
            table: orders
            exclude_columns:
              - a
          # A comment.
          target: {connection: lake, table: orders}
          key_columns: [id]
          comparison:
            columns:
              - column: note
                trim: true
        refunds:
          source:
            connection: shop
            table: refunds
          mode: row_count
      schedule:
        cron: "0 2 * * *"
      """
          .lines()
          .toList();

  @Test
  void aLineThatIsOneSpaceTooDeepIsTheOneNamed() {
    int refused = 0;
    for (int line = 1; line <= LINES.size(); line++) {
      List<String> typed = new ArrayList<>(LINES);
      typed.set(line - 1, " " + LINES.get(line - 1));
      try {
        new SuiteLines(String.join("\n", typed).getBytes(UTF_8));
      } catch (SuiteRefusedException e) {
        assertThat(e.problems()).extracting(Problem::line).as(e.getMessage()).containsExactly(line);
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(15);
  }
}
