package dev.tieout.engines;

import static dev.tieout.engines.Engine.DUCKDB;
import static dev.tieout.engines.Engine.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AggregateTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String DEPOTS = "depot varchar(9), bay int, kilos int";

  private final Rig rig = RIGS.any();

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void breaksDownOnlyTheGroupsThatDifferAndLabelsEach(Engine source, Engine target) {
    String columns = "day date, " + DEPOTS;
    Rig pair = RIGS.of(source, target);
    pair.source(
        columns,
        "'2025-07-01', 'x', 1, 1",
        "'2025-07-01', 'y', 1, 2",
        "'2025-07-02', 'l''Île', 9, 5",
        "'2025-07-02', 'l''Île', 10, 5",
        "'2025-07-02', 'x', 1, 5",
        "'2025-07-03', 'x', 1, 5",
        "NULL, NULL, NULL, 5");
    pair.target(
        columns,
        "'2025-07-01', 'x', 1, 2",
        "'2025-07-01', 'y', 1, 1",
        "'2025-07-02', 'l''Île', 9, 4",
        "'2025-07-02', 'l''Île', 11, 5",
        "'2025-07-02', 'x', 2, 5",
        "'2025-07-04', 'x', 1, 5",
        "NULL, NULL, NULL, 6");

    ReconciliationReport report = sum(pair, "group_columns: [day, depot, bay]");

    assertThat(Rig.groups(report))
        .containsExactly(
            "SUBGROUP_MISMATCH null",
            "SUBGROUP_MISMATCH null|null",
            "MEASURE_MISMATCH null|null|null",
            "SUBGROUP_MISMATCH 2025-07-02",
            "SUBGROUP_MISMATCH 2025-07-02|l'Île",
            "MEASURE_MISMATCH 2025-07-02|l'Île|9",
            "MISSING_IN_TARGET 2025-07-02|l'Île|10",
            "MISSING_IN_SOURCE 2025-07-02|l'Île|11",
            "MISSING_IN_TARGET 2025-07-03",
            "MISSING_IN_SOURCE 2025-07-04");
    assertThat(report.totals().levels())
        .extracting(GroupLevel::groups, GroupLevel::mismatched)
        .containsExactly(tuple(5L, 4L), tuple(3L, 2L), tuple(4L, 4L));
    assertThat(report.source().count()).isEqualTo(7);
  }

  /** In each line the source's value meets the target's first, and not its second. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DUCKDB|decimal(9,1)|MARIADB|decimal(9,3)|4.5|4.5|4.501|4.500
          DUCKDB|bigint|DUCKDB|decimal(38,27)|40000000000|40000000000|4|40000000000.000000000000000000000000000
          POSTGRES|numeric|POSTGRES|numeric|4.50|4.5|4.5000001|4.5
          POSTGRES|numeric|DUCKDB|int|4.0|4|5|4
          MARIADB|float8|POSTGRES|numeric(9,2)|0.7000000000000001|0.7|0.71|0.7
          POSTGRES|float4|MARIADB|float8|8.3|8.3|8.300001|8.3
          DUCKDB|boolean|MARIADB|tinyint(1)|true|1|2|1
          MARIADB|bit(1)|POSTGRES|boolean|0|false|true|0
          MARIADB|datetime|DUCKDB|date|'2025-07-19 23:00:00'|'2025-07-19'|'2025-07-20'|2025-07-19
          DUCKDB|timestamptz|MARIADB|timestamp|'2025-07-19 08:00:00.7+02'|'2025-07-19 06:00:00'|'2025-07-19 08:00:00'|2025-07-19 06:00:00.000000
          MARIADB|time(2)|POSTGRES|time|'06:00:00.5'|'06:00:00.509'|'06:00:00.51'|06:00:00.500000
          POSTGRES|char(5)|MARIADB|varchar(5)|'é'|'é '|'e'|é
          MARIADB|enum('b','a')|DUCKDB|enum('a','b')|'a'|'a'|'b'|a
          MARIADB|varchar(5) CHARACTER SET latin1|POSTGRES|text|'é'|'é'|'É'|é
          DUCKDB|uuid|MARIADB|text|'7d1c52aa-90be-4f03-b1de-c0ffee000001'|'7D1C52AA-90BE-4F03-B1DE-C0FFEE000001'|'x'|7d1c52aa-90be-4f03-b1de-c0ffee000001
          POSTGRES|json|MARIADB|json|'[1, 2]'|'[1,2]'|'[2,1]'|[1,2]
          POSTGRES|bytea|MARIADB|blob|'a'|x'61'|x'6100'|61
          DUCKDB|int|POSTGRES|text|4|'4'|'04'|4
          """)
  void readsAGroupInOneTextFormOnBothSides(
      Engine source,
      String sourceType,
      Engine target,
      String targetType,
      String value,
      String equal,
      String different,
      String key) {
    Rig pair = RIGS.of(source, target);
    pair.source("bay int, kilos int, g " + sourceType, "1, 1, " + value);
    pair.target("bay int, kilos int, g " + targetType, "1, 2, " + equal, "2, 2, " + different);

    assertThat(Rig.groups(sum(pair, "group_columns: [g, bay]")))
        .hasSize(3)
        .contains("SUBGROUP_MISMATCH " + key, "MEASURE_MISMATCH " + key + "|1");
  }

  @Test
  void longBinaryGroupsStayApart() {
    String start = "CONCAT(REPEAT('x', 3000), ";
    Rig pair = RIGS.of(MARIADB, MARIADB);
    pair.source("g blob, kilos int", start + "'a'), 1", start + "'b'), 2");
    pair.target("g blob, kilos int", start + "'a'), 2", start + "'b'), 1");

    assertThat(Rig.groups(sum(pair, "group_columns: [g]"))).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource
  void withNoGroupOrKeyTheWholeTableIsOneGroupEvenIfEmpty(Engine engine) {
    Rig pair = RIGS.of(DUCKDB, engine).source(DEPOTS, "'x', 1, 4", "'x', 1, NULL").target(DEPOTS);

    ReconciliationReport report =
        pair.reconcile(
            "mode: aggregate",
            "aggregate: {measures: [{column: kilos, function: [AVG, COUNT]},"
                + " {column: '*', function: COUNT}]}");

    assertThat(Rig.groups(report)).containsExactly("MEASURE_MISMATCH ");
    assertThat(report.totals().groups().get(0).diff())
        .containsExactly(
            entry("_measure_avg_kilos", null),
            entry("_measure_count_kilos", "-1"),
            entry("_measure_count_all", "-2"));
  }

  @Test
  void theKeyStandsInForGroupColumnsAndFollowsTheMapping() {
    rig.source(DEPOTS, "'x', 1, 4", "'y', 1, 4").target("site text, mass int", "'x', 4", "'y', 5");

    ReconciliationReport report =
        rig.reconcile(
            "mode: aggregate",
            "key_columns: [depot]",
            "column_mapping: {depot: site, kilos: mass}",
            "aggregate: {measures: [{column: kilos, function: SUM}]}");

    assertThat(report.totals().groups())
        .extracting(GroupFinding::key, GroupFinding::diff)
        .containsExactly(tuple(Map.of("depot", "y"), Map.of("_measure_sum_kilos", "1")));
  }

  /** The depot is 6 kilos over, and each of its two bays 3. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          absolute: 6|0
          absolute: 5|1
          absolute: 2|3
          absolute: 2, percentage: 0.03|0
          absolute: 9, per_column: {depot: {absolute: 5}}|1
          absolute: 2, per_column: {bay: {absolute: 3}}|1
          per_column: {depot: {absolute: 9}}, per_measure: {SUM(kilos): {absolute: 2}}|3
          per_column: {depot: {absolute: 1}}, per_measure: {SUM(kilos): {absolute: 6}}|0
          per_column: {bay: {per_measure: {SUM(kilos): {absolute: 3}}}}, per_measure: {SUM(kilos): {absolute: 2}}|1
          percentage: 0.5, per_measure: {SUM(kilos): {absolute: 2}}|3
          """)
  void theMostSpecificThresholdAppliesWhole(String thresholds, int listed) {
    rig.source(DEPOTS, "'x', 1, 100", "'x', 2, 100").target(DEPOTS, "'x', 1, 103", "'x', 2, 103");

    ReconciliationReport report =
        sum(rig, "group_columns: [depot, bay], thresholds: {" + thresholds + "}");

    assertThat(report.status())
        .isEqualTo(listed == 0 ? Status.WITHIN_THRESHOLD : Status.MISMATCHED);
    assertThat(Rig.groups(report)).hasSize(listed);
    assertThat(report.totals().groups())
        .allMatch(top -> (top.type() == GroupFinding.Type.SUBGROUP_MISMATCH) == (listed == 3));
  }

  @Test
  void noThresholdExcusesAMissingGroup() {
    rig.source(DEPOTS, "'x', 1, 0").target(DEPOTS);

    assertThat(Rig.groups(sum(rig, "group_columns: [depot], thresholds: {absolute: 9}")))
        .containsExactly("MISSING_IN_TARGET x");
  }

  @ParameterizedTest
  @ValueSource(ints = {900, 2400})
  void findsTheChildrenOfMoreParentsThanFitAConditionOrAMessage(int depots) {
    for (Side side : Side.values()) {
      rig.table(side, "depot text, bay int, kilos int");
      rig.sql(
          side,
          "INSERT INTO t SELECT repeat('d', 60) || i, bay, "
              + side.of("1", "1 + (bay = 1 AND i % 3 > 0)::int")
              + " FROM range(2) bays(bay), "
              + DUCKDB.series(depots));
    }

    ReconciliationReport report = sum(rig, "group_columns: [depot, bay]");

    assertThat(report.totals().groups())
        .hasSize(depots / 3 * 2)
        .allMatch(top -> top.children().size() == 1);
    assertThat(report.totals().levels().get(1).groups()).isEqualTo(depots / 3 * 4);
  }

  @Test
  void aLevelHoldsAHundredThousandGroupsAndNoMore() {
    for (Side side : Side.values()) {
      rig.table(side, DEPOTS);
      rig.sql(side, "INSERT INTO t SELECT 'x', i, 1 FROM " + DUCKDB.series(100_000));
    }
    assertThat(sum(rig, "group_columns: [bay]").status()).isEqualTo(Status.PASSED);

    rig.sql(Side.TARGET, "INSERT INTO t VALUES ('x', 0, 1)");

    assertThat(sum(rig, "group_columns: [depot, bay]").error())
        .startsWith("the target has more than 100,000 groups of depot, bay");
  }

  private static ReconciliationReport sum(Rig rig, String keys) {
    return rig.reconcile(
        "mode: aggregate", "aggregate: {measures: [{column: kilos, function: SUM}], " + keys + "}");
  }
}
