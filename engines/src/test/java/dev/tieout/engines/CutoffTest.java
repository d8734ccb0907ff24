package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CutoffTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";

  private final Rig rig = RIGS.any();

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void keepsRowsUpToTheEarlierWatermarkAndThoseWithNone(Engine source, Engine target) {
    Rig pair = RIGS.of(source, target);
    String last = "2, '2025-07-19 06:00:00.000001'";
    pair.source(
        "id int, seen " + source.wallClock(),
        "1, NULL",
        last,
        "3, '2025-07-19 06:00:00.000001'",
        "4, '2025-07-19 06:00:00.000002'");
    pair.target("id int, seen " + target.wallClock(), last);

    ReconciliationReport report = pair.everyWay(KEY, "cutoff: {column: seen}");

    assertThat(Rig.rows(report)).containsExactly("MISSING_IN_TARGET 1", "MISSING_IN_TARGET 3");
    assertThat(report.terms().cutoff())
        .isEqualTo(new ReconciliationReport.Cutoff("2025-07-19 06:00:00.000001", 1, 0, false));
    assertThat(report.warnings())
        .containsExactly(
            "the cutoff at 2025-07-19 06:00:00.000001 excluded 1 source rows and 0 target rows");
  }

  /** The source's column {@code a} runs from 1 to 9, and the target's {@code b} from 3 to 6. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          column: a|6|3|0
          source_column: a, target_column: b|6|3|0
          column: a, combine: max|9|0|0
          column: a, combine: source|9|0|0
          column: a, combine: target|6|3|0
          source: {column: a}|9|0|0
          target: {column: b}|6|3|0
          source: {column: a, aggregate: MIN}, target: {column: b, aggregate: MIN}|1|8|4
          column: a, source: {query: SELECT 4.5 AS watermark;}|4.5|5|2
          target: {query: SELECT MAX(b) - 1 AS WATERMARK FROM t}, apply: {source: {column: a}, target: {column: b}}|5|4|1
          column: a, apply: {source: {operator: <}, target: {operator: <}}|6|4|1
          column: a, apply: {source: {operator: '>='}, target: {operator: '>'}}|6|5|4
          column: a, truncate: day, offset: -1h|6|3|0
          """)
  void everyFormFindsItsWatermark(String cutoff, String watermark, long source, long target) {
    rig.source(
        "a int", IntStream.rangeClosed(1, 9).mapToObj(String::valueOf).toArray(String[]::new));
    rig.target("b int", "3", "4", "5", "6");

    ReconciliationReport report =
        rig.reconcile("column_mapping: {a: b}", "cutoff: {" + cutoff + "}");

    assertThat(report.terms().cutoff())
        .as("%s", report.error())
        .isEqualTo(new ReconciliationReport.Cutoff(watermark, source, target, false));
    assertThat(report.source().count()).isEqualTo(9 - source);
    assertThat(report.target().count()).isEqualTo(4 - target);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          truncate: hour|2025-08-16 17:00:00
          truncate: day|2025-08-16 00:00:00
          truncate: week|2025-08-11 00:00:00
          truncate: month|2025-08-01 00:00:00
          truncate: quarter|2025-07-01 00:00:00
          truncate: year|2025-01-01 00:00:00
          offset: 90s|2025-08-16 17:43:30
          truncate: day, offset: -45m|2025-08-15 23:15:00
          """)
  void truncatesAndThenAddsTheOffset(String keys, String watermark) {
    rig.source("seen timestamp", "'2025-08-16 17:42'")
        .target("seen timestamp", "'2025-08-16 17:42'");

    assertThat(rig.reconcile("cutoff: {column: seen, " + keys + "}").terms().cutoff().watermark())
        .isEqualTo(watermark + ".000000");
  }

  /** In each line the source's first value is the target's last, and its second is in flight. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRES|timestamp|MARIADB|datetime||2025-07-19 06:00:00.9|2025-07-19 06:00:01|2025-07-19 06:00:00
          DUCKDB|timestamp_ns|POSTGRES|timestamptz||2025-07-19 06:00:00.000000999|2025-07-19 06:00:00.000001|2025-07-19 08:00:00+02
          DUCKDB|timestamp_ns|DUCKDB|timestamp_ns||2025-07-19 06:00:00.000000001|2025-07-19 06:00:00.000000002|2025-07-19 06:00:00.000000001
          MARIADB|timestamp(3)|DUCKDB|date||2025-07-19 23:59:59.999|2025-07-20 00:00:00|2025-07-19
          DUCKDB|timestamp|DUCKDB|timestamp|timestamp_precision: second|2025-07-19 06:00:00.9|2025-07-19 06:00:01|2025-07-19 06:00:00.1
          MARIADB|datetime|POSTGRES|timestamptz|source_time_zone: Asia/Seoul|2025-07-19 15:00:00|2025-07-19 15:00:01|2025-07-19 06:00:00+00
          POSTGRES|timestamp|DUCKDB|timestamp|target_time_zone: America/Denver|2025-07-19 06:00:00|2025-07-19 06:00:01|2025-07-19 00:00:00
          POSTGRES|float8|MARIADB|float8||1752904800.1234541|1752904801|1752904800.1234541
          DUCKDB|float8|POSTGRES|float8||0.10000000000000002|0.2|0.10000000000000002
          MARIADB|bigint|DUCKDB|decimal(30,2)||9007199254740992|9007199254740993|9007199254740992
          MARIADB|varchar(9)|POSTGRES|text||B|a|B
          MARIADB|char(4)|POSTGRES|text||b|b a|'b  '
          DUCKDB|text|POSTGRES|char(4)||'b  '|c|b
          POSTGRES|numeric(9,4)|MARIADB|decimal(9,2)||1.2349|1.235|1.23
          POSTGRES|numeric(9,4)|MARIADB|decimal(9,2)||1.225|1.235|1.23
          POSTGRES|numeric|DUCKDB|decimal(9,2)||-1.225|-1.2249|-1.23
          DUCKDB|decimal(9,4)|DUCKDB|decimal(9,4)|numeric_scale: 0|7.4|7.5|6.5
          POSTGRES|float4|MARIADB|float8||0.1|0.100001|0.1
          DUCKDB|float8|POSTGRES|float4||1|1.00001|1
          """)
  void theRowAtTheWatermarkIsKeptOnBothSides(
      Engine source,
      String sourceType,
      Engine target,
      String targetType,
      String settings,
      String reached,
      String inFlight,
      String loaded) {
    Rig pair = RIGS.of(source, target);
    pair.source("id int, seen " + sourceType, "1, '" + reached + "'", "2, '" + inFlight + "'");
    pair.target("id int, seen " + targetType, "1, '" + loaded + "'");

    ReconciliationReport report =
        pair.everyWay(
            KEY,
            "cutoff: {column: seen}",
            "comparison: {" + (settings == null ? "" : settings) + "}");

    assertThat(Rig.rows(report)).isEmpty();
    assertThat(report.source().count()).isEqualTo(1);
    assertThat(report.target().count()).isEqualTo(1);
  }

  @Test
  void aBoundInTheSecondPassOfARepeatedHourKeepsAllOfItsFirst() {
    rig.source("id int, seen timestamp", "1, '2025-11-02 01:50'", "2, '2025-11-02 02:00'");
    rig.target("id int, seen timestamp", "1, '2025-11-02 07:50'");

    ReconciliationReport report =
        rig.reconcile(
            KEY,
            "cutoff: {column: seen, offset: 20m}",
            "comparison: {source_time_zone: America/Denver}");

    assertThat(report.status()).isEqualTo(Status.PASSED);
    assertThat(report.terms().cutoff().sourceExcluded()).isEqualTo(1);
  }

  @Test
  void aQueriedInstantIsNotMovedByTheSidesZone() {
    rig.source("seen timestamp", "'2025-07-19 15:00'")
        .target("seen timestamp", "'2025-07-19 06:00'");

    ReconciliationReport report =
        rig.reconcile(
            "cutoff: {column: seen, combine: source,"
                + " source: {query: \"SELECT TIMESTAMPTZ '2025-07-19 06:00:00+00' AS watermark\"}}",
            "comparison: {source_time_zone: Asia/Seoul}");

    assertThat(report.terms().cutoff())
        .isEqualTo(new ReconciliationReport.Cutoff("2025-07-19 06:00:00.000000", 0, 0, false));
  }

  @Test
  void aDayIsBeforeAWatermarkLaterThatDay() {
    rig.source("day date", "'2025-07-18'", "'2025-07-19'").target("day date", "'2025-07-19'");

    ReconciliationReport report =
        rig.reconcile(
            "cutoff: {column: day, offset: -1h,"
                + " apply: {source: {operator: <}, target: {operator: <}}}");

    assertThat(Rig.rows(report)).containsExactly("MISSING_IN_TARGET 2025-07-18");
  }

  @ParameterizedTest
  @EnumSource
  void theLastDayOfTheCalendarCanBeTheWatermark(Engine engine) {
    Rig pair = RIGS.of(engine, engine);
    pair.source("day date", "'9999-12-31'", "'9999-12-31'").target("day date", "'9999-12-31'");

    assertThat(Rig.rows(pair.reconcile("cutoff: {column: day}")))
        .containsExactly("MISSING_IN_TARGET 9999-12-31");
  }

  @ParameterizedTest
  @ValueSource(strings = {"column: n", "column: n, combine: source", "source: {column: n}"})
  void hidesNothingWhenASideIsEmpty(String cutoff) {
    rig.source("n int", "1", "2").target("n int");

    ReconciliationReport report = rig.reconcile("cutoff: {" + cutoff + "}");

    assertThat(report.rows().summary().missingInTarget()).isEqualTo(2);
    assertThat(report.warnings()).singleElement().asString().contains("hides nothing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"row_count", "aggregate", "parity"})
  void filtersEveryMode(String mode) {
    rig.source("id int", "1", "2").target("id int", "1");

    ReconciliationReport report =
        rig.reconcile(
            KEY,
            "mode: " + mode,
            "aggregate: {measures: [{column: id, function: SUM}]}",
            "cutoff: {column: id}");

    assertThat(report.status()).isEqualTo(Status.PASSED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          column: n, source: {query: SELECT n AS watermark FROM t}|gives more than one row
          column: n, source: {query: SELECT 1 AS mark}|has no column watermark
          column: n, source: {column: seen}, apply: {source: {column: n}}|does not fit
          source_column: n, target_column: seen|must be a time, a number or text on both sides
          column: seen|is not finite
          """)
  void aWatermarkThatCannotBoundTheRowsFails(String cutoff, String message) {
    for (Side side : Side.values()) {
      rig.table(side, "n int, seen timestamp", "1, 'infinity'", "2, NULL");
    }

    assertThat(rig.reconcile("cutoff: {" + cutoff + "}").error()).contains(message);
  }

  /** The source has a row for each of the numbers from 1, and the target only the first ones. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
    DATE '2025-01-01' + CAST(i AS int)|360|3||MISMATCHED
    DATE '2025-01-01' + CAST(i AS int)|6|3||PASSED
    DATE '2025-01-01' + CAST(i AS int)|7|3||MISMATCHED
    DATE '2025-01-01' + CAST(i AS int)|7|3|max_lag: 3d|PASSED
    DATE '2025-01-01' + CAST(i AS int)|5|3|max_lag: 1|MISMATCHED
    DATE '2025-01-01' + CAST(i AS int)|30|29|offset: -10d|PASSED
    DATE '2025-01-01' + CAST(i * i * i AS int)|9|8||PASSED
    i|110|10||PASSED
    i|111|10||MISMATCHED
    i|2000|1800||PASSED
    i|2000|1799||MISMATCHED
    i|2000|10|max_lag: 1990|PASSED
    i|20|10|max_lag: 2h|FAILED
    lpad(CAST(i AS text), 4, '0')|200|10||MISMATCHED
    """)
  void aLoaderThatStoppedDoesNotPass(
      String seen, int inSource, int inTarget, String setting, Status status) {
    Rig pair = RIGS.of(Engine.POSTGRES, Engine.DUCKDB);
    String table =
        "DROP TABLE IF EXISTS t; CREATE TABLE t AS SELECT i AS id, " + seen + " AS seen FROM ";
    pair.sql(Side.SOURCE, table + Engine.POSTGRES.series(inSource))
        .sql(Side.TARGET, table + Engine.DUCKDB.series(inTarget));

    ReconciliationReport report =
        pair.reconcile(KEY, "cutoff: {column: seen, " + (setting == null ? "" : setting) + "}");

    assertThat(report.status()).as("%s", report.error()).isEqualTo(status);
    assertThat((report.warnings() + " " + report.error()).contains("max_lag"))
        .isEqualTo(status != Status.PASSED);
  }
}
