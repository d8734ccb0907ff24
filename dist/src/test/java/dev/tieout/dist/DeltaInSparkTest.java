package dev.tieout.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.testservers.HeavyServers;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark reads the export, and writes tables for tieout to read, through Delta's own connector. */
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

  @Test
  void tieoutSeesTheRowsThatSparkSees() throws Exception {
    spark(
        """
      CREATE TABLE {t} (id BIGINT, region STRING, day DATE, total DECIMAL(12,2), seen TIMESTAMP, wall TIMESTAMP_NTZ,
          home STRUCT<town: STRING, zip: INT>, tags MAP<STRING, STRUCT<n: INT>>)
        USING delta PARTITIONED BY (region, day)
        TBLPROPERTIES ('delta.enableDeletionVectors' = true, 'delta.columnMapping.mode' = 'name', 'delta.checkpointInterval' = 4);
      INSERT INTO {t} SELECT id, element_at(array('a/b=%20 é', NULL, 'NULL'), int(id % 3) + 1), if(id % 2 = 0, DATE '2026-01-02', NULL), id / 4,
          timestamp_micros(id * 1000001), timestamp_ntz'2026-03-29 02:30:00', if(id % 5 = 0, NULL, struct('York', int(id))), map('k', struct(1)) FROM range(3000);
      CREATE TABLE parquet.`{}/first` USING parquet AS SELECT * FROM {t};
      UPDATE {t} SET total = 0 WHERE id % 100 = 1;
      DELETE FROM {t} WHERE id % 7 = 0;
      ALTER TABLE {t} RENAME COLUMN total TO amount;
      ALTER TABLE {t} RENAME COLUMN home.town TO city;
      ALTER TABLE {t} ADD COLUMN note STRING;
      DELETE FROM {t} WHERE id = 5;
      INSERT INTO {t} (id, note) VALUES (-1, 'late');
      CREATE TABLE parquet.`{}/last` USING parquet AS SELECT * FROM {t};
      CREATE TABLE hive USING parquet PARTITIONED BY (region, day) LOCATION '{}/hive' AS SELECT * FROM {t};
      CREATE TABLE delta.`{}/plain` USING delta PARTITIONED BY (region, day) AS SELECT * FROM {t};
      """
            .replace("{t}", "delta.`{}/t`")
            .replaceAll(
                "parquet\\.`\\{}/(\\w+)` USING parquet", "$1_rows USING parquet LOCATION '{}/$1'")
            .replace("{}", folder.toString()));
    try (Stream<Path> files = Files.walk(folder.resolve("t"))) {
      assertThat(files.map(Path::toString))
          .anyMatch(name -> name.contains("deletion_vector"))
          .anyMatch(name -> name.endsWith("checkpoint.parquet"));
    }
    Instant loaded =
        Files.getLastModifiedTime(folder.resolve("t/_delta_log/%020d.json".formatted(1)))
            .toInstant();
    Files.writeString(
        folder.resolve("suite.yaml"),
        """
      connections:
        t: {file: {path: t}}
        first: {file: {path: first}}
        last: {file: {path: last}}
        hive: {file: {path: hive}}
        plain: {file: {path: plain}}
      defaults: {source: {connection: t}, key_columns: [id], min_rows: 2500}
      reconciliations:
        now: {target: {connection: last}}
        then: {source: {as_of: "%s"}, target: {connection: first}}
        folders: {target: {connection: hive}}
        unmapped: {target: {connection: plain}}
      """
            .formatted(loaded.plusMillis(1)));
    tieout(0, "run", "suite.yaml", "--fail-on", "within_threshold");
    tieout(1, "diff", "t", "first", "--columns", "id");
  }

  private void export() throws Exception {
    tieout(0, "ledger", "export", "--format", "delta", "--to", "audit log");
  }

  private void tieout(int exitCode, Object... arguments) throws Exception {
    Outcome outcome = Outcome.of(Installed.tieout(folder, arguments));
    assertThat(outcome.exitCode()).as(outcome.out() + outcome.err()).isEqualTo(exitCode);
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
