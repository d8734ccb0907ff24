package dev.tieout.cli;

import static dev.tieout.cli.Lake.assertPassed;
import static dev.tieout.cli.Lake.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Summary;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A side that is a list, of parts on three engines whose names and types differ. */
class ShardsTest {
  private static final String ALL =
      "[{connection: pg, table: t}, {connection: maria, table: t}, {connection: duck, table: t}]";

  private final TestDatabase postgres = TestServers.postgres().createDatabase();
  private final TestDatabase mariaDb = TestServers.mariaDb().createDatabase();
  private Session session;

  @BeforeEach
  void fill(@TempDir Path folder) {
    session = new Session(folder);
    postgres.execute(
        "CREATE TABLE merged (id int, unit_price numeric(12,3), seen timestamp, region text)",
        "INSERT INTO merged SELECT i, i * 0.25, TIMESTAMP '2026-01-01' + i * INTERVAL '1 minute', 'r' || i % 2 FROM generate_series(1, 3000) i",
        "CREATE TABLE t AS SELECT id, unit_price::numeric(9,2), seen, region FROM merged WHERE id % 3 = 0",
        "CREATE INDEX ON merged (id); CREATE INDEX ON t (id); ANALYZE");
    mariaDb.execute(
        "CREATE TABLE t (Region varchar(4), ID bigint PRIMARY KEY, UnitPrice decimal(12,3), seen datetime)",
        "INSERT INTO t SELECT concat('r', seq % 2), seq, seq * 0.25, TIMESTAMP '2026-01-01 00:00:00' + INTERVAL seq MINUTE FROM seq_1_to_3000 WHERE seq % 3 = 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "hash_algorithm: md5, bisection: {factor: 2, threshold: 4}",
        "mode: parity, count_gate: false"
      })
  void plantedDifferencesAreFoundByEveryMethod(String settings) {
    ReconciliationReport whole = run(ALL, settings);
    assertPassed(whole);
    assertThat(whole.source().parts())
        .extracting(part -> part.connection() + part.count())
        .containsExactly("pg1000", "maria1000", "duck1000");

    Random random = new Random(settings.length());
    Map<Integer, String> planted =
        new TreeMap<>(Map.of(3001, "MISSING_IN_SOURCE", 3, "MISSING_IN_TARGET"));
    postgres.execute("INSERT INTO merged (id) VALUES (3001)");
    mariaDb.execute("INSERT INTO t VALUES ('r1', 3, 0.75, '2026-01-01 00:03:00')");
    for (int id : random.ints(4, 3001).distinct().limit(20).toArray()) {
      boolean gone = random.nextBoolean();
      postgres.execute(
          (gone ? "DELETE FROM merged" : "UPDATE merged SET unit_price = unit_price + 0.001")
              + " WHERE id = "
              + id);
      planted.put(id, gone ? "MISSING_IN_TARGET" : "MODIFIED");
    }
    ReconciliationReport damaged = run(ALL, settings);
    assertThat(rows(damaged))
        .isEqualTo(
            planted.entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey())
                .toList());
    assertThat(damaged.source().parts())
        .extracting(SideReport.Part::count)
        .containsExactly(1000L, 1001L, 1000L);
    assertThat(damaged.rows().sql().source())
        .contains("-- on pg\n", "-- on maria\n", "`UnitPrice`");
  }

  @Test
  void aWideRangeThatIsReadInPiecesMeetsEachRowOnce() {
    postgres.execute(
        "TRUNCATE t, merged; CREATE TABLE u (LIKE t INCLUDING ALL)",
        "INSERT INTO merged (id, region) SELECT i * 1001, 'x' FROM generate_series(1, 40000) i",
        "INSERT INTO t (id) SELECT id FROM merged WHERE id % 2 = 0",
        "INSERT INTO u (id) SELECT id FROM merged WHERE id % 2 = 1; ANALYZE");
    String parts = "[{connection: pg, table: t}, {connection: pg, table: u}]";
    ReconciliationReport report = run(parts, "bisection: {threshold: 500}");
    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 0, 40000, 0, false));
    assertThat(report.rows().segments()).hasSizeGreaterThan(1);
    assertThat(report.source().parts()).extracting(SideReport.Part::count).containsOnly(20000L);
  }

  @Test
  void totalsAndWatermarksSpanTheParts() {
    String totals =
        "mode: aggregate, aggregate: {group_columns: [region], measures: [{column: unit_price, function: AVG}, {column: seen, function: MAX}, {column: id, function: MIN}]}";
    ReconciliationReport report = run(ALL, totals);
    assertPassed(report);
    assertThat(report.source().parts()).extracting(SideReport.Part::count).containsOnly(1000L);
    assertPassed(run(ALL, "mode: row_count"));

    postgres.execute("INSERT INTO merged (id) VALUES (3001)");
    assertThat(run(ALL, "cutoff: {column: id}").terms().cutoff().watermark()).isEqualTo("3000");
  }

  @Test
  void aFileTakesTheTypesOfTheOtherParts() {
    session.write("more.csv", "id;unit price;seen;region\n3001;1,5;2026-01-01 00:00;r0\n");
    postgres.execute("INSERT INTO merged VALUES (3001, 1.5, '2026-01-01', 'r0')");
    assertPassed(run(ALL.replace("[", "[{connection: csv}, "), ""));
  }

  @Test
  void partsThatDoNotFitFailByName() {
    assertThat(run("[{connection: pg, table: t}, {connection: pg, table: public.t}]", "").error())
        .contains("two parts of the source read the same table");
    assertThat(run("[{connection: pg, table: t}, {connection: pg, table: merged}]", "").error())
        .contains("source and target read the same table");
    mariaDb.execute("ALTER TABLE t MODIFY UnitPrice double");
    assertThat(run(ALL, "").error()).contains("connection maria: column unit_price");
    mariaDb.execute("ALTER TABLE t DROP UnitPrice");
    assertThat(run(ALL, "").error())
        .contains("connection maria: column unit_price of t is missing");
    mariaDb.execute("DROP TABLE t");
    assertThat(run(ALL, "").error()).contains("connection maria");
  }

  @Test
  void defaultsListTheShardsOnceAndARecheckReadsThemAgain() {
    String suite =
        connections()
            + """
        defaults: {source: [{connection: pg}, {connection: maria}], target: {connection: pg}}
        reconciliations: {t: {source: {table: t}, target: {table: merged}, key_columns: [id]}}
        """;
    String run = session.run(suite, "-o", "json").exits(1).report().runId();
    assertThat(session.tieout("suite", "yaml", session.path("suite.yaml")).exits(0).out())
        .contains("- connection: maria");
    postgres.execute("DELETE FROM merged WHERE id % 3 = 2");
    session.withLedger("recheck", run).exits(0);
    assertThat(session.withLedger("history", "--table", "t").exits(0).out())
        .contains("passed", "mismatched");
  }

  private ReconciliationReport run(String source, String settings) {
    String suite =
        connections()
            + "reconciliations: {t: {source: %s, target: {connection: pg, table: merged}, %s %s}}"
                .formatted(
                    source, settings.contains("aggregate") ? "" : "key_columns: [id],", settings);
    return session.run(suite, "-o", "json").report().reconciliations().get(0);
  }

  private String connections() {
    return """
        connections:
          pg: {postgres: %s}
          maria: {mariadb: %s}
          duck: {duckdb: {}}
          csv: {file: {path: more.csv}}
        setup:
          duck: >
            CREATE TABLE t AS SELECT i AS id, (i * 0.25)::DECIMAL(18,4) AS unit_price,
            TIMESTAMP '2026-01-01' + to_minutes(i) AS seen, 'r' || i %% 2 AS region FROM range(2, 3001, 3) v(i)
        """
        .formatted(Postgres.block(postgres), Postgres.block(mariaDb));
  }
}
