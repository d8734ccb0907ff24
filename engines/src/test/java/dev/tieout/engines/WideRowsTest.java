package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A read that meets a value of megabytes starts again, when it may hold the value whole. */
class WideRowsTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  @ParameterizedTest
  @EnumSource(Engine.class)
  void valuesThatDifferOnlyPastTheCutStillDiffer(Engine engine) {
    Rig rig =
        RIGS.of(Engine.POSTGRES, engine)
            .source(
                "id int, body text",
                "1, 'short'",
                "2, concat(repeat('é', 3000000), 'a')",
                "3, repeat('x', 3000000)")
            .target(
                "id int, body " + engine.pick("text", "longtext", "text"),
                "1, 'short'",
                "2, concat(repeat('é', 3000000), 'b')",
                "3, repeat('x', 3000000)");

    ReconciliationReport report = rig.reconcile("key_columns: [id]");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [body]");
    assertThat(report.target().count()).isEqualTo(3);
  }
}
