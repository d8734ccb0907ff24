package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(180)
class PaceTest {
  private static final int ROWS = 40_000;
  private static final String TOTALS =
      "mode: aggregate\naggregate: {group_columns: [g], measures: [{column: n, function: SUM}, {column: f, function: SUM}, {column: s, function: MAX}, {column: n, function: AVG}, {column: s, function: COUNT}]}";
  private static final String KEY = "key_columns: [k]";

  /** The rows that count against it are given back at once, so that no test has to wait. */
  private static final int RATE = 2000;

  static Stream<Arguments> keys() {
    return Stream.of(Engine.POSTGRES, Engine.MARIADB)
        .flatMap(
            engine ->
                Stream.of(
                    Arguments.of(engine, "bigint", "i * 3", "PRIMARY KEY (k)"),
                    Arguments.of(engine, "varchar(32)", "md5(concat(i))", "PRIMARY KEY (k)"),
                    Arguments.of(engine, "bigint", "i", "PRIMARY KEY (g, k)")));
  }

  @ParameterizedTest
  @MethodSource("keys")
  void everyModeGivesItsVerdictInShortQueries(
      Engine engine, String type, String key, String index) {
    Both<TestDatabase> tables = tables(engine, type, key, ", " + index);
    String keys = index.contains("g,") ? "key_columns: [g, k]" : KEY;
    String cutoff = "cutoff: {source: {column: n}, target: {column: n}}";
    for (String check : List.of(keys, TOTALS, keys + "\nmode: row_count", keys + "\n" + cutoff)) {
      Tally tally = compare(tables, check);
      assertThat(tally.largest).as(check).isBetween(1L, 5L * RATE);
      assertThat(tally.total).as(check).isGreaterThan(ROWS * 7L / 10);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aTableWithNoIndexKeepsTheRateToo(Engine engine) {
    Both<TestDatabase> tables = tables(engine, "bigint", "i", "");
    for (String check : List.of(KEY + "\nhash_algorithm: md5", TOTALS, "mode: row_count\n" + KEY)) {
      Tally tally = compare(tables, check);
      assertThat(tally.largest).as(check).isLessThanOrEqualTo(7L * RATE);
      assertThat(tally.total).as(check).isGreaterThan(ROWS * 7L / 10);
    }
  }

  @Test
  void rowsThatAFilterDropsCountAsScanned() {
    Both<TestDatabase> tables = tables(Engine.POSTGRES, "bigint", "i", ", PRIMARY KEY (k)");
    Tally tally =
        compare(
            tables,
            KEY,
            "source: {connection: source, table: t, where: n % 1000 = 1}",
            "target: {connection: target, table: t, where: n % 1000 = 1}");

    assertThat(tally.total).isBetween(ROWS * 8L / 10, ROWS * 13L / 10);
  }

  @Test
  void whatOnlyAStreamCouldPaceFailsWhereStreamsAreForbidden() {
    Both<TestDatabase> tables = tables(Engine.MARIADB, "bigint", "i", "");
    try (Rig rig =
        new Rig(
            Production.connection(
                tables.source(), "allow_streaming: false, pace: {rows_per_second: 2000}"),
            Production.connection(tables.target(), ""))) {
      assertThat(rig.reconcile(KEY).error()).contains("pace.rows_per_second", "allow_streaming");
      assertThat(rig.reconcile(TOTALS).error()).contains("pace.rows_per_second", "allow_streaming");
    }
  }

  @Test
  void aViewWhosePlanTheUserMayNotSeeIsStillCompared() {
    Both<TestDatabase> tables = tables(Engine.MARIADB, "bigint", "i", ", PRIMARY KEY (k)");
    TestDatabase own = tables.source();
    own.execute(
        "RENAME TABLE t TO hidden; CREATE VIEW t AS SELECT * FROM hidden",
        "CREATE USER viewer IDENTIFIED BY 'viewer-pw'; GRANT SELECT ON t TO viewer");
    TestDatabase viewer =
        new TestDatabase(own.host(), own.port(), own.name(), "viewer", "viewer-pw", own.jdbcUrl());

    assertThat(compare(new Both<>(viewer, tables.target()), KEY).total).isGreaterThan(ROWS);
  }

  @Test
  void rowsThatAnotherProcessReadMakeThisOneWaitUntilTheRateIsRaised() throws Exception {
    TestDatabase source = Production.database(Engine.POSTGRES);
    source.execute("CREATE TABLE t AS SELECT 1 AS id");
    Connection target = Production.connection(source, "");
    source.execute("CREATE TABLE u AS SELECT 1 AS id");
    try (Rig rig = new Rig(Production.connection(source, "pace: {rows_per_second: 10}"), target)) {
      rig.pools.heard("source", 1_000_000);
      CompletableFuture<ReconciliationReport> run =
          Production.start(rig, "target: {connection: target, table: u}");

      assertThat(rig.waits.take()).contains("source", "10 rows a second");
      assertThat(run).isNotDone();
      rig.pools.replace(
          Map.of(
              "source",
              Production.connection(source, "pace: {rows_per_second: 9000000}"),
              "target",
              target));
      assertThat(run.get().status()).isEqualTo(Status.PASSED);
    }
  }

  private static Both<TestDatabase> tables(Engine engine, String type, String key, String index) {
    Both<TestDatabase> tables = Both.from(side -> Production.database(engine));
    for (Side side : Side.values()) {
      tables
          .on(side)
          .execute(
              "CREATE TABLE t (k %s, g int, n int, f %s, s varchar(9)%s)"
                  .formatted(type, engine.pick("real", "float", ""), index),
              "INSERT INTO t SELECT %s, i %% 3, i, i %% 8 / 4.0, nullif(concat(i %% 97), '5') FROM %s"
                  .formatted(key, engine.series(ROWS)),
              side == Side.SOURCE
                  ? "SELECT 1"
                  : "UPDATE t SET n = n - 1000 WHERE n % 9000 = 1; DELETE FROM t WHERE n = 77",
              engine.pick("ANALYZE t", "ANALYZE TABLE t", ""));
    }
    return tables;
  }

  /** The rows that counted against the source's rate, and the most that did so at once. */
  private static final class Tally {
    long total;
    long largest;
  }

  /** The report must be that of a run with no pace. */
  private static Tally compare(Both<TestDatabase> tables, String... lines) {
    Connection target = Production.connection(tables.target(), "");
    Tally tally = new Tally();
    AtomicReference<ConnectionPools> paced = new AtomicReference<>();
    paced.set(
        ConnectionPools.forService(
            Map.of(
                "source",
                Production.connection(tables.source(), "pace: {rows_per_second: " + RATE + "}"),
                "target",
                target),
            (connection, rows) -> {
              tally.total += rows;
              tally.largest = Math.max(tally.largest, rows);
              paced.get().heard(connection, -Math.max(0, rows));
            }));
    try (Rig rig = new Rig(Production.connection(tables.source(), ""), target);
        ConnectionPools pools = paced.get()) {
      ReconciliationReport plain = rig.reconcile(lines);
      assertThat(plain.status()).as(plain.error()).isEqualTo(Status.MISMATCHED);
      assertThat(rig.reconcile(Rig.definition("", lines), true, pools))
          .usingRecursiveComparison()
          .comparingOnlyFields(
              "status",
              "error",
              "source.count",
              "target.count",
              "terms.cutoff",
              "rows.summary",
              "rows.sample",
              "totals.groups")
          .isEqualTo(plain);
    }
    return tally;
  }
}
