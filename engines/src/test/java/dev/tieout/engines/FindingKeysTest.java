package dev.tieout.engines;

import static dev.tieout.core.side.Side.SOURCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Queries;
import dev.tieout.core.json.Json;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Rows are found again by their key's compared text, to confirm them and to show them. A row that
 * the SQL missed would look as if it had been deleted from both sides, and pass.
 */
class FindingKeysTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  /** A key's type in the engine under test and in DuckDB, with values that only the first has. */
  private record Case(String type, String otherType, String settings, List<String> values) {
    Case(String type, String otherType, String... values) {
      this(type, otherType, "", List.of(values));
    }

    Case with(String comparison) {
      return new Case(type, otherType, "comparison: {" + comparison + "}", values);
    }
  }

  private static List<Case> cases(Engine engine) {
    String clock = engine.wallClock();
    String instant = engine.pick("timestamptz", "timestamp(6) NULL", "timestamptz");
    String uuid = "'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'";
    String[] times = {"'2024-03-31 02:30:00.123456'", "'2024-10-27 02:30:00'"};
    String slash = engine.pick("'a\\b'", "'a\\\\b'", "'a\\b'");
    return List.of(
        new Case("bigint", "bigint", "-9223372036854775807", "0", "NULL"),
        new Case("boolean", "boolean", "true", "false"),
        new Case("decimal(12, 4)", "decimal(12, 4)", "1.005", "-2.9951").with("numeric_scale: 2"),
        new Case("decimal(12, 2)", "int", "1.5", "10"),
        new Case("varchar(20)", "varchar", "'it''s'", "'x?'", "''", "'a '", slash, "'ż\n'", "NULL"),
        new Case("char(5)", "varchar", "'ab'", "' c'"),
        new Case(engine.pick("text", "text CHARACTER SET latin1", "text"), "text", "'é'", "'a'"),
        new Case("text", "text", "repeat('x', 2000)", "'short'"),
        new Case("uuid", "uuid", uuid),
        new Case("varchar(40)", "uuid", uuid),
        new Case(
            engine.pick("bytea", "varbinary(4)", "blob"),
            "blob",
            engine.pick("'\\x00ff'", "x'00ff'", "'\\x00\\xFF'"),
            "''"),
        new Case("date", "date", "'2024-02-29'", "'1500-01-01'"),
        new Case(clock, "date", times),
        new Case(clock, "timestamp", times),
        new Case(clock, "timestamp", times).with("timestamp_precision: second"),
        new Case(clock, "timestamp", times).with("source_time_zone: Europe/Warsaw"),
        new Case(instant, "timestamptz", times),
        new Case(instant, "date", times),
        new Case("double precision", "double", "0.5", "1.25"));
  }

  @ParameterizedTest
  @EnumSource
  void aMissingRowOfAnyKeyIsConfirmedAndShown(Engine engine) {
    Rig rig = RIGS.of(engine, Engine.DUCKDB);
    for (Case each : cases(engine)) {
      List<String> rows = new ArrayList<>();
      each.values().forEach(value -> rows.add(value + ", " + rows.size()));
      rig.source("k " + each.type() + ", n int", rows.toArray(String[]::new))
          .target("k " + each.otherType() + ", n int");
      for (String key : List.of("[k]", "[n, k]")) {
        ReconciliationReport report =
            rig.reconcile("key_columns: " + key, "confirm: {attempts: 1}", each.settings());

        assertThat(report.rows().summary())
            .as("%s by %s: %s", each, key, report.error())
            .isEqualTo(new Summary(rows.size(), 0, 0, 0, false));
        assertThat(shown(rig, SOURCE, report))
            .as(report.rows().sql().source())
            .isEqualTo(rows.size());
        assertThat(shown(rig, Side.TARGET, report)).as(report.rows().sql().target()).isZero();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheDifferingKeysAreReadAgainOrShown(Engine engine) {
    Rig rig = RIGS.of(engine, engine);
    String odd = engine.pick("\"the \"\"key\"", "`the \"key`", "\"the \"\"key\"");
    for (Side side : Side.values()) {
      rig.table(side, odd + " varchar(9), n bigint")
          .sql(side, "INSERT INTO t SELECT CONCAT('k', i), i FROM " + engine.series(500));
    }
    rig.sql(Side.TARGET, "UPDATE t SET n = 0 WHERE n % 20 = 0");
    String key = "key_columns: ['the \"key']";
    String source = "source: {connection: source, table: t, where: 'n > 0 OR n < -1 -- all'}";
    long once = rig.reconcile(key, source).source().rowsFetched();

    ReconciliationReport report = rig.reconcile(key, source, "confirm: {attempts: 1}");

    assertThat(report.source().rowsFetched()).isEqualTo(once + 2 * 25);
    assertThat(report.rows().sql().keys()).isEqualTo(20);
    assertThat(shown(rig, SOURCE, report)).isEqualTo(20);
    assertThat(shown(rig, Side.TARGET, report)).isEqualTo(20);
  }

  @Test
  void totalsComeWithTheRowsOfTheirDeepestDifferingGroups() {
    Rig rig = RIGS.of(Engine.POSTGRES, Engine.MARIADB);
    String columns = "region varchar(9), day date, n int";
    String same = "'a', '2024-01-01', 1), ('a', '2024-01-02', 1), ('b', '2024-01-02', 1";
    rig.source(columns, same, "'a', '2024-01-02', 2").target(columns, same);
    String totals =
        "mode: aggregate\n"
            + "aggregate: {measures: [{column: n, function: SUM}], group_columns: [region, day]}";
    ReconciliationReport report = rig.reconcile(totals);

    assertThat(shown(rig, SOURCE, report)).isEqualTo(2);
    assertThat(shown(rig, Side.TARGET, report)).isOne();
    assertThat(rig.reconcile(totals, "reporting: {level: count_only}").rows().sql()).isNull();
  }

  /** How many rows the report's SQL gives. */
  private static long shown(Rig rig, Side side, ReconciliationReport report) {
    String sql = side.of(report.rows().sql().source(), report.rows().sql().target());
    Queries queries = rig.queries(side);
    Dataset dataset =
        Rig.definition("", "source: {connection: " + side + ", query: " + Json.write(sql) + "}")
            .source();
    return queries.count(queries.describe(dataset).relation(), Long.MAX_VALUE);
  }
}
