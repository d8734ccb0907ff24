package dev.tieout.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.testservers.HeavyServers;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark reads the export through Delta's own connector, and so through the table's log. */
@Tag(HeavyServers.TAG)
class DeltaInSparkTest {
  private static final String SUITE =
      """
      connections: {a: {duckdb: {}}, b: {duckdb: {}}}
      setup:
        a:
          - CREATE TABLE "día/1=%" AS FROM (VALUES (1, 10), (2, 20), (3, 30)) v(id, n)
          - CREATE TABLE same AS SELECT 1 AS id
        b:
          - CREATE TABLE t AS FROM (VALUES (1, 10), (2, 21)) v(id, n)
          - CREATE TABLE same AS SELECT 1 AS id
      defaults: {source: {connection: a}, target: {connection: b}, key_columns: [id]}
      reconciliations:
        differs: {source: {table: "día/1=%"}, target: {table: t}}
        same: {source: {table: same}, target: {table: same}}
      """;

  @TempDir Path folder;

  @Test
  void sparkReadsEachExportAsAVersionOfOnePartitionedTable() throws Exception {
    Files.writeString(folder.resolve("suite.yaml"), SUITE);
    tieout(1, "run", "suite.yaml");
    export();
    tieout(0, "run", "suite.yaml", "--include", "same");
    export();
    export();

    // Version 0 only makes the table.
    List<String> answers =
        spark(
            """
            SELECT concat_ws(' ', 'row', table_pair, layer, status, kind, key, source_count) FROM {};
            SELECT 'first export', count(*) FROM {} VERSION AS OF 1;
            SELECT 'one partition', count(*) FROM {} WHERE table_pair = 'a.same -> b.same';
            SELECT 'just now', count(*) FROM {} WHERE run_date = to_date(run_ts)
              AND run_ts BETWEEN now() - INTERVAL 1 DAY AND now();
            DESCRIBE DETAIL {};
            """
                .replace("{}", "delta.`" + folder.resolve("audit log") + "`"));

    assertThat(answers)
        .filteredOn(line -> line.startsWith("row "))
        .containsExactlyInAnyOrder(
            "row a.día/1=% -> b.t hash mismatched MODIFIED {\"id\":\"2\"} 3",
            "row a.día/1=% -> b.t hash mismatched MISSING_IN_TARGET {\"id\":\"3\"} 3",
            "row a.same -> b.same hash passed 1",
            "row a.same -> b.same hash passed 1");
    assertThat(answers)
        .contains("first export\t3", "one partition\t2", "just now\t4")
        .anyMatch(detail -> detail.contains("[\"run_date\",\"table_pair\"]"));
  }

  private void export() throws Exception {
    tieout(0, "ledger", "export", "--format", "delta", "--to", "audit log");
  }

  private void tieout(int exitCode, Object... arguments) throws Exception {
    Outcome outcome = Outcome.of(Installed.tieout(folder, arguments));
    assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(exitCode);
  }

  private List<String> spark(String script) throws Exception {
    String connector =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> jar.matches(".*/delta-(spark|storage)[^/]*\\.jar"))
            .collect(joining(","));
    ProcessBuilder command =
        HeavyServers.sparkSql(
            folder,
            "spark.jars=" + connector,
            "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
            "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.databricks.delta.snapshotPartitions=1",
            "spark.sql.session.timeZone=UTC");
    command.command().addAll(List.of("-e", script));
    Outcome outcome = Outcome.of(command);
    assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    return outcome.out().lines().toList();
  }
}
