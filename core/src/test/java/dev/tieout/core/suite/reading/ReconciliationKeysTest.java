package dev.tieout.core.suite.reading;

import static dev.tieout.core.suite.reading.Suites.first;
import static dev.tieout.core.suite.reading.Suites.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.tieout.core.suite.Aggregate;
import dev.tieout.core.suite.Bisection;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.ComparisonSettings;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Cutoff.Combine;
import dev.tieout.core.suite.Cutoff.Extreme;
import dev.tieout.core.suite.Cutoff.Filter;
import dev.tieout.core.suite.Cutoff.Operator;
import dev.tieout.core.suite.Cutoff.Watermark;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.ErrorHandling;
import dev.tieout.core.suite.HashAlgorithm;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.NumericScale;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Reporting;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.suite.TimestampPrecision;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReconciliationKeysTest {
  @Test
  void absentKeysHaveTheirDefaults() {
    assertThat(first(with("")))
        .isEqualTo(
            new Reconciliation(
                "orders",
                "orders",
                null,
                Mode.ROW_CHECKSUM,
                new Dataset("left", "a", null, null, List.of(), List.of(), null),
                new Dataset("right", "b", null, null, List.of(), List.of(), null),
                List.of(),
                Map.of(),
                true,
                HashAlgorithm.AUTO,
                new Bisection(true, 32, 16_384),
                Threshold.EXACT,
                Aggregate.NONE,
                List.of(),
                true,
                ComparisonSettings.NONE,
                null,
                null,
                List.of(),
                null,
                0,
                10_000_000,
                new Reporting(Reporting.Level.WITH_KEYS, 1000),
                new ErrorHandling(
                    Duration.ofMinutes(5), 2, Duration.ofSeconds(1), new BigDecimal(2)),
                Map.of(),
                null,
                List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mode: full                                 | mode: row_checksum
          mode: ROW_COUNT                            | mode: row_count
          mode: PARITY                               | mode: parity
          key_column: id                             | key_columns: [id]
          key_column: [a, b]                         | key_columns: [a, b]
          key_columns: [on, no, 007, 1.10]           | key_columns: ['on', 'no', '007', '1.10']
          column_mapping: [{source: a, target: b}]   | column_mapping: {a: b}
          annotations: [{name: t, values: [b, a]}]   | annotations: {t: [a, b]}
          annotations: {t: x, u: }                   | annotations: {t: [x], u: []}
          bisection: {factor: '8', enabled: No}      | bisection: {factor: 8, enabled: false}
          max_differences: 1_000                     | max_differences: 1e3
          min_rows: 010                              | min_rows: 10.0
          bisection: ~, cutoff: , key_columns: []    | title: orders
          cutoff: {column: t}                        | cutoff: {source_column: t, target_column: t}
          cutoff: {column: t}                        | cutoff: {source: {column: t}, target: {column: t}}
          comparison: {source_time_zone: asia/tokyo} | comparison: {source_time_zone: Asia/Tokyo}
          """)
  void spellingsMeanTheSame(String one, String other) {
    assertThat(first(with(one))).isEqualTo(first(with(other)));
  }

  @Test
  void aThresholdKeepsEveryDigit() {
    String digits = "0.1000000000000000000000000001";
    Reconciliation read =
        first(with("mode: row_count, row_count: {thresholds: {absolute: " + digits + "}}"));
    assertThat(read.rowCountThreshold().absolute()).isEqualTo(new BigDecimal(digits));
  }

  @Test
  void measuresExpandAndGroupsFallBackToTheKey() {
    Aggregate aggregate =
        first(
                with(
                    "mode: aggregate, key_column: id, aggregate: {measures: [{column: x, function:"
                        + " [sum, MIN, Sum]}, {column: '*', function: count}]}"))
            .aggregate();
    assertThat(aggregate.measures())
        .map(measure -> measure.rendered() + " " + measure.alias())
        .containsExactly(
            "SUM(x) _measure_sum_x", "MIN(x) _measure_min_x", "COUNT(*) _measure_count_all");
    assertThat(aggregate.groupColumns()).containsExactly("id");
  }

  @Test
  void parityTotalsAreNotGroupedByTheKey() {
    String keys = "mode: parity, key_column: id, aggregate: {measures: {column: x, function: SUM}}";
    assertThat(first(with(keys)).aggregate().groupColumns()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Shop,SUM,4",
    "shop,AVG,2",
    "shop,MIN,3",
    "day,MIN,1",
    "day,MAX,5",
    ",SUM,6",
    ",MIN,1"
  })
  void theMostSpecificThresholdAppliesWhole(String group, Measure.Function function, int limit) {
    String keys =
        """
        mode: aggregate, aggregate: {
          measures: [{column: x, function: [SUM, AVG, MIN, MAX]}], group_columns: [day, shop],
          thresholds: {absolute: 1, percentage: 0.5,
            per_measure: {"avg(X)": {absolute: 2}, "SUM(x)": {absolute: 6}},
            per_column: {shop: {absolute: 3, per_measure: {"SUM(x)": {absolute: 4}}},
                         day: {per_measure: {"MAX(x)": {absolute: 5}}}}}}
        """;
    Threshold found =
        first(with(keys)).aggregate().thresholds().thresholdFor(group, new Measure("x", function));
    assertThat(found.absolute()).isEqualTo(new BigDecimal(limit));
    assertThat(found.percentage() != null).isEqualTo(limit == 1);
  }

  @ParameterizedTest
  @CsvSource({"true,A,1", "true,b,2", "true,c,2", "false,a,1", "false,B,3", "false,c,4"})
  void numericScaleIsFoundInFourSteps(boolean ownScale, String column, int places) {
    String suite =
        "comparison: {numeric_scale: 4, columns: [{column: b, numeric_scale: 3}]}\n"
            + with(
                "comparison: {columns: [{column: a, numeric_scale: 1}], numeric_scale: "
                    + (ownScale ? "2}" : "}"));
    assertThat(first(suite).comparison().settingsFor(column).numericScale())
        .isEqualTo(NumericScale.ofPlaces(places));
  }

  @Test
  void eachComparisonSettingIsLookedUpOnItsOwn() {
    ComparisonSettings comparison =
        first(
                "comparison: {trim: true, ignore_case: true, timestamp_precision: second,"
                    + " columns: [{column: t, tolerance: {absolute: 1}}]}\n"
                    + with(
                        "comparison: {target_time_zone: Asia/Tokyo, numeric_scale: Exact, columns:"
                            + " [{column: t, source_time_zone: Europe/Warsaw, trim: false}]}"))
            .comparison();
    assertThat(comparison.settingsFor("T"))
        .isEqualTo(
            new ColumnSettings(
                NumericScale.EXACT,
                TimestampPrecision.SECOND,
                ZoneId.of("Europe/Warsaw"),
                ZoneId.of("Asia/Tokyo"),
                false,
                false,
                true,
                false,
                LostDigits.WITHIN_THRESHOLD,
                new Threshold(BigDecimal.ONE, null, Threshold.PercentageMode.SOURCE)));
    assertThat(comparison.ownColumns()).containsExactly("t");
  }

  @Test
  void aShortCutoffFollowsTheColumnMapping() {
    assertThat(first(with("column_mapping: {at: loaded}, cutoff: {column: at}")).cutoff())
        .isEqualTo(
            new Cutoff(
                new Watermark("at", Extreme.MAX, null),
                new Watermark("loaded", Extreme.MAX, null),
                Combine.MIN,
                null,
                Duration.ZERO,
                new Filter("at", Operator.AT_MOST),
                new Filter("loaded", Operator.AT_MOST),
                null));
  }

  @Test
  void oneSidesWatermarkFiltersBoth() {
    String cutoff =
        "cutoff: {target: {column: at, aggregate: min}, truncate: HOUR, offset: -30m,"
            + " apply: {source: {operator: '<'}}}";
    assertThat(first(with(cutoff)).cutoff())
        .isEqualTo(
            new Cutoff(
                null,
                new Watermark("at", Extreme.MIN, null),
                Combine.TARGET,
                Cutoff.Truncation.HOUR,
                Duration.ofMinutes(-30),
                new Filter("at", Operator.BELOW),
                new Filter("at", Operator.AT_MOST),
                null));
  }

  @Test
  void annotationsMergeWithTheSuitesAndAreSorted() {
    assertThat(
            first("annotations: {team: z, area: x}\n" + with("annotations: {team: [z, a]}"))
                .annotations())
        .containsExactly(entry("area", List.of("x")), entry("team", List.of("a", "z")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mode: row_count, comparison: {trim: true}             | comparison: is ignored
          row_count: {thresholds: {absolute: 1}}                | row_count: is ignored
          aggregate: {group_columns: a}                         | aggregate: is ignored
          mode: parity, aggregate: {thresholds: {absolute: 1}}  | aggregate: is ignored
          partition_columns: day                                | partition_columns: is ignored
          count_gate: false                                     | count_gate: is ignored
          bisection: {strategy: time, time_column: t}           | bisection.strategy: is ignored
          bisection: {time_granularity: day}                    | bisection.time_granularity: is ignored
          window: {lookback: 2h}                                | window: filters nothing
          source: {connection: left, query: SELECT now()}       | source.query: NOW gives each side
          mode: row_count, row_count: {thresholds: {percentage: 5}} | row_count.thresholds.percentage: is a fraction, so this accepts a difference of 500%
          mode: parity, aggregate: {measures: {column: x, function: SUM}, thresholds: {per_measure: {SUM(y): }}} | aggregate.thresholds.per_measure.SUM(y): is ignored
          mode: parity, aggregate: {measures: {column: x, function: SUM}, thresholds: {per_column: {g: }}} | aggregate.thresholds.per_column.g: is ignored
          """)
  void aKeyThatDoesNothingWarns(String keys, String warning) {
    assertThat(first(with(keys)).warnings())
        .singleElement()
        .asString()
        .startsWith("reconciliations.orders." + warning);
  }

  @Test
  void warningsReachOnlyTheReconciliationsThatTheyConcern() {
    Suite suite =
        Suites.read(
            "synq: {client_secret: x}\ncomparison: {trim: true}\n"
                + Suites.CONNECTIONS
                + "defaults: {mode: row_count, "
                + Suites.SIDES
                + "}\n"
                + "reconciliations: {one: {count_gate: true}, two: }");
    assertThat(suite.warnings()).map(Problem::line).containsExactly(1, 2, 5);
    assertThat(suite.reconciliations()).map(one -> one.warnings().size()).containsExactly(3, 2);
  }

  @Test
  void aClockInAStringOrCommentIsNoTimeReference() {
    String query =
        "source: {connection: left, query: \"SELECT 'now()', now /* sysdate */ -- now()\"}";
    assertThat(first("strict_time_references: true\n" + with(query)).warnings()).isEmpty();
  }
}
