package dev.tieout.engines;

import static dev.tieout.core.side.Side.SOURCE;
import static dev.tieout.core.side.Side.TARGET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExplanationsTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";
  private static final String TIME =
      "TIMESTAMP '2024-05-01 10:00:00' + to_microseconds(i * 777777)";

  private final Rig rig = RIGS.any();

  /** The source's value for row i, the target's from that v, a near miss, and what is expected. */
  static Stream<Arguments> patterns() {
    return Stream.of(ofTimes(), ofNumbers(), ofText()).flatMap(cases -> cases);
  }

  private static Stream<Arguments> ofTimes() {
    return Stream.of(
        Arguments.of(
            TIME,
            "v + INTERVAL 2 HOUR",
            "v + INTERVAL 1 HOUR",
            "time_shift",
            "2 h later",
            "target_time_zone: \"+02:00\""),
        Arguments.of(
            TIME, "v + INTERVAL 330 MINUTE", "NULL", "time_shift", "5 h 30 min later", "+05:30"),
        Arguments.of(
            TIME,
            "v - INTERVAL 90 SECOND",
            "v - INTERVAL 91 SECOND",
            "time_shift",
            "1 min 30 s earlier",
            null),
        Arguments.of(
            "DATE '2024-01-01' + i::int", "v - 1", "v + 1", "time_shift", "1 d earlier", null),
        Arguments.of(
            TIME,
            "date_trunc('second', v)",
            "v - INTERVAL 1 SECOND",
            "truncation",
            "to the second",
            "timestamp_precision: second"),
        Arguments.of(
            TIME,
            "date_trunc('second', v + INTERVAL 500 MILLISECOND)",
            "v - INTERVAL 1 SECOND",
            "rounding",
            "to the second",
            null));
  }

  private static Stream<Arguments> ofNumbers() {
    return Stream.of(
        Arguments.of(
            "(i * 1.2345 - 20)::decimal(9, 4)",
            "round(v, 2)::decimal(9, 4)",
            "round(v, 2) + 0.01",
            "rounding",
            "target is rounded to 2 decimal places",
            "numeric_scale: 2"),
        Arguments.of(
            "(i * 0.25)::decimal(9, 2)",
            "round_even(v, 0)::decimal(9, 2)",
            "v + 1",
            "rounding",
            "some halves",
            "absolute: 0.5"),
        Arguments.of(
            "i / 7", "round(v, 3)", "v * 2", "rounding", "3 decimal places", "numeric_scale: 3"),
        Arguments.of(
            "(i * 1.2345 - 20)::decimal(9, 4)",
            "trunc(v, 1)::decimal(9, 4)",
            "v + 0.0001",
            "truncation",
            "to 1 decimal place",
            "absolute: 0.1"));
  }

  private static Stream<Arguments> ofText() {
    return Stream.of(
        Arguments.of(
            "'long name ' || i", "left(v, 7)", "left(v, 6)", "truncation", "to 7 characters", null),
        Arguments.of(
            "'Émile ' || i",
            "upper(v)",
            "'EMILE ' || id",
            "letter_case",
            "letter case",
            "ignore_case: true"),
        Arguments.of(
            "'a b' || i",
            "' ' || v || '  '",
            "replace(v, ' ', '')",
            "padding",
            "padding",
            "trim: true"),
        Arguments.of(
            "'a b' || i",
            "upper(v) || ' '",
            "v || '.'",
            "case_and_padding",
            "case and padding",
            "ignore_case: true, trim: true"),
        Arguments.of(
            "if(i % 2 = 0, '', NULL)",
            "if(v IS NULL, '', NULL)",
            "' '",
            "null_vs_empty",
            "NULL against empty",
            "empty_as_null: true"),
        Arguments.of(
            "'café €' || i",
            "'cafÃ© â‚¬' || id",
            "'cafe €' || id",
            "character_set",
            "target holds UTF-8",
            null),
        Arguments.of(
            "'żółw' || i",
            "'?ó?w' || id",
            "'żół?' || id",
            "character_set",
            "target has lost",
            null));
  }

  @ParameterizedTest
  @MethodSource("patterns")
  void aPatternIsFoundAndItsSettingAcceptsIt(
      String value, String changed, String nearMiss, String pattern, String words, String setting) {
    tables(value, changed);
    ReconciliationReport report = rig.everyWay(KEY);

    assertThat(report.rows().explanations()).hasSize(1);
    Explanation found = report.rows().explanations().get(0);
    assertThat(found.pattern().label()).isEqualTo(pattern);
    assertThat(found.column()).isEqualTo("v");
    assertThat(found.rows()).isEqualTo(report.rows().summary().modified());
    assertThat(found.description()).contains(words);
    if (setting == null) {
      assertThat(found.setting()).isNull();
    } else {
      assertThat(found.setting()).contains(setting);
      assertThat(rig.reconcile(KEY, found.setting()).status())
          .isIn(Status.PASSED, Status.WITHIN_THRESHOLD);
    }
  }

  @ParameterizedTest
  @MethodSource("patterns")
  void oneRowBeyondTheSampleThatDoesNotFitRulesAPatternOut(
      String value, String changed, String nearMiss) {
    tables(value, "if(id = 29, " + nearMiss + ", " + changed + ")");
    for (String method : List.of("", Rig.FINEST)) {
      ReconciliationReport report = rig.reconcile(KEY, "reporting: {sample_limit: 3}", method);
      assertThat(report.status()).isEqualTo(Status.MISMATCHED);
      assertThat(report.rows().explanations()).isEmpty();
    }
  }

  @Test
  void coincidencesAreNoPatterns() {
    for (List<String> values :
        List.of(
            List.of(TIME, "if(id = 3, v + INTERVAL 1 HOUR, v)"),
            List.of("i::decimal(9, 2)", "(v + 0.01)::decimal(9, 2)"),
            List.of("TIMESTAMP '2024-01-01' + to_days(i::int)", "v + to_minutes(id)"),
            List.of("'name'", "v || 'x'"),
            List.of("'name'", "NULL::text"))) {
      tables(values.get(0), values.get(1));
      assertThat(rig.reconcile(KEY).rows().explanations()).as("%s", values).isEmpty();
    }
  }

  @Test
  void timesRoundedIntoACoarserColumnAreNoShift() {
    tables(TIME, "date_trunc('second', v + INTERVAL 500 MILLISECOND)::timestamp_s");
    assertThat(rig.reconcile(KEY).rows().explanations())
        .extracting(Explanation::description)
        .containsExactly("the target is rounded to the second");
  }

  @Test
  void aShiftThatFollowsSummerTimeNamesItsZone() {
    String berlin = "timezone('UTC', timezone('Europe/Berlin', v))";
    tables("TIMESTAMP '2024-01-01 10:00:00' + to_days(i::int * 11)", berlin);
    Explanation found = rig.everyWay(KEY).rows().explanations().get(0);
    assertThat(found.description()).contains("summer time", "Europe/Berlin");
    assertThat(rig.reconcile(KEY, found.setting()).status()).isEqualTo(Status.PASSED);

    tables(
        "TIMESTAMPTZ '2024-01-01 10:00:00Z' + to_days(i::int * 11)",
        "timezone('Europe/Berlin', timezone('UTC', v))");
    Explanation ofInstants = rig.everyWay(KEY).rows().explanations().get(0);
    assertThat(ofInstants.description()).contains("instants were moved", "Europe/Berlin");
    assertThat(ofInstants.setting()).isNull();
  }

  @Test
  void aZeroDateDiffersFromNullUntilTheSuiteSaysOtherwise() {
    Rig across = RIGS.of(Engine.MARIADB, Engine.POSTGRES);
    across
        .source("id int, v datetime")
        .sql(
            SOURCE,
            "SET sql_mode = ''; INSERT INTO t VALUES (1, '0000-00-00'), (2, NULL), (3, '2024-01-01')")
        .target("id int, v timestamp", "1, NULL", "2, NULL", "3, '2024-01-01'");
    Explanation found = across.everyWay(KEY).rows().explanations().get(0);
    assertThat(found.pattern()).isEqualTo(Explanation.Pattern.ZERO_DATE);
    assertThat(across.everyWay(KEY, found.setting()).status()).isEqualTo(Status.PASSED);

    across.sql(TARGET, "UPDATE t SET v = NULL");
    assertThat(Rig.rows(across.everyWay(KEY, found.setting()))).containsExactly("MODIFIED 3 [v]");
  }

  @ParameterizedTest
  @EnumSource
  void theOfferedSqlFindsKeysThatATerminalCannotShow(Engine engine) {
    Rig both = RIGS.of(engine, engine);
    String columns =
        "id varchar(9)"
            + engine.pick("", " CHARACTER SET utf8mb4 COLLATE utf8mb4_bin", "")
            + ", n int";
    both.source(columns, "'a\tb', 1", "'a b', 2", "'c\n', 3", "'\u00a0é\u200b', 4")
        .target(columns, "'a b', 2");
    String sql = both.reconcile(KEY).rows().sql().source();
    assertThat(sql).doesNotContain("\t", "\u00a0", "\u200b", "c\n");

    both.sql(SOURCE, "DROP TABLE IF EXISTS found; CREATE TABLE found AS " + sql);
    assertThat(both.reconcile(KEY, "source: {connection: source, table: found}").rows().summary())
        .extracting(Summary::missingInTarget, Summary::missingInSource)
        .containsExactly(3L, 1L);
  }

  @Test
  void aZoneIsNotOfferedForAFewShiftedRows() {
    tables(TIME, "if(id < 4, v + INTERVAL 1 HOUR, v)");
    assertThat(rig.reconcile(KEY).rows().explanations())
        .extracting(Explanation::setting)
        .containsExactly((String) null);
  }

  @Test
  void eachColumnHasItsOwnPatternAcrossEnginesAndNoneShowsAValue() {
    Rig across = RIGS.of(Engine.MARIADB, Engine.POSTGRES);
    across
        .source(
            "id int, `Seen: at` datetime, name varchar(9), n int",
            "1, '2031-05-01 10:00:00', 'quartz', 4711",
            "2, '2031-06-01 10:00:00', 'quince', 4711")
        .target(
            "id int, \"Seen: at\" timestamptz, name text, n int",
            "1, '2031-05-01 15:00:00Z', 'QUARTZ', 4711",
            "2, '2031-06-01 15:00:00Z', 'quince', 4712");
    ReconciliationReport report = across.everyWay(KEY);

    assertThat(report.rows().explanations())
        .extracting(Explanation::setting)
        .containsExactly(
            "comparison: {columns: [{column: \"Seen: at\", source_time_zone: \"-05:00\"}]}",
            "comparison: {columns: [{column: name, ignore_case: true}]}");
    assertThat(
            Json.write(
                List.of(report.rows().explanations(), report.rows().sql(), report.rows().sample())))
        .doesNotContainIgnoringCase("2031", "quartz", "471");
    assertThat(
            across
                .reconcile(KEY, report.rows().explanations().get(0).setting())
                .rows()
                .columnDifferences())
        .extracting(ReconciliationReport.ColumnDifference::column)
        .containsExactly("name", "n");
  }

  @ParameterizedTest
  @EnumSource
  void missingRowsAreOneRangeOnlyIfNoOtherRowLiesBetween(Engine engine) {
    Rig both = RIGS.of(engine, engine);
    for (Side side : Side.values()) {
      both.table(side, "id bigint PRIMARY KEY")
          .sql(side, "INSERT INTO t SELECT i * i FROM " + engine.series(40));
    }
    both.sql(TARGET, "DELETE FROM t WHERE id BETWEEN 9 AND 1000")
        .sql(SOURCE, "DELETE FROM t WHERE id IN (1521, 1600)");
    assertThat(both.everyWay(KEY).rows().explanations())
        .extracting(found -> found.kind() + " " + found.rows() + " " + found.description())
        .containsExactly(
            "MISSING_IN_SOURCE 2 one contiguous range of id, from 1521 to 1600",
            "MISSING_IN_TARGET 29 one contiguous range of id, from 9 to 961");

    ReconciliationReport hidden = both.reconcile(KEY, "reporting: {level: count_only}");
    assertThat(hidden.rows().explanations()).isEmpty();
    assertThat(hidden.rows().sql()).isNull();

    both.sql(TARGET, "INSERT INTO t VALUES (400)").sql(SOURCE, "INSERT INTO t VALUES (1600)");
    assertThat(both.everyWay(KEY).rows().explanations()).isEmpty();
  }

  private void tables(String value, String changed) {
    String rows = "SELECT i AS id, " + value + " AS v FROM range(1, 31) numbers(i)";
    rig.sql(SOURCE, "CREATE OR REPLACE TABLE t AS " + rows)
        .sql(
            TARGET,
            "CREATE OR REPLACE TABLE t AS SELECT id, " + changed + " AS v FROM (" + rows + ")");
  }
}
