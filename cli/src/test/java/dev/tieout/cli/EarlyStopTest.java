package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlyStopTest {
  /**
   * Eight ranges are read at once, so some have given pages when the first result stops the run.
   */
  @Test
  void theLedgerHoldsJustTheFindingsThatTheSummaryCounts(@TempDir Path folder) throws IOException {
    Session session = new Session(folder);
    String suite =
        """
        connections: {a: {duckdb: {database: ":memory:"}}, b: {duckdb: {database: ":memory:"}}}
        setup:
          a: ["CREATE TABLE t AS SELECT range AS id, 0 AS n FROM range(200000)"]
          b: ["CREATE TABLE t AS SELECT range AS id, 1 AS n FROM range(200000)"]
        reconciliations:
          stopped:
            source: {connection: a, table: t}
            target: {connection: b, table: t}
            key_columns: [id]
            bisection: {threshold: 1000}
            max_differences: 20000
            reporting: {sample_limit: 50}
        """;

    ReconciliationReport report =
        session
            .run(suite, "-o", "json", "--rows-out", session.path("rows.csv"))
            .exits(1)
            .report()
            .reconciliations()
            .get(0);

    List<String> lines = Files.readAllLines(folder.resolve("rows.csv"));
    int column = List.of(lines.get(0).split(",", -1)).indexOf("key.id");
    List<Long> stored =
        lines.stream().skip(1).map(line -> Long.valueOf(line.split(",", -1)[column])).toList();
    assertThat(report.rows().summary().partial()).isTrue();
    assertThat(Set.copyOf(stored).size())
        .isEqualTo(stored.size())
        .isEqualTo(report.rows().summary().differences());
    assertThat(report.rows().sample())
        .extracting(row -> Long.valueOf(row.key().get("id")))
        .isEqualTo(stored.stream().sorted().limit(50).toList());
  }
}
