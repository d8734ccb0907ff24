package dev.tieout.engines;

import static dev.tieout.engines.Engine.DUCKDB;
import static dev.tieout.engines.Engine.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeasuresTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  /** A function, a type, its rows with semicolons between them, and the measure's text. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SUM|bigint|9223372036854775807;9223372036854775807;NULL|18446744073709551614
          SUM|decimal(36,20)|0.00000000000000000001;1000000000000000|1000000000000000.00000000000000000001
          SUM|decimal(9,2)|-0.25;0.25|0
          SUM|float8|0.1;0.2|0.3
          SUM|float4|16777216;1|16777217
          SUM|boolean|true;true;false|2
          AVG|int|1;1;0;NULL|0.6666666666666666666666666666666667
          AVG|decimal(9,2)|0.01;0.02|0.015
          AVG|float8|1;1;0|0.666666666666667
          COUNT|text|'';NULL|1
          COUNT|json|'null';NULL|1
          MIN|decimal(9,2)|-10;-9;NULL|-10
          MAX|float4|8.3;-9|8.3
          MAX|boolean|false;true|1
          MIN|varchar(2)|'a';'Z';'_'|Z
          MAX|varchar(2)|'z';'é🦉';'é～'|é🦉
          MIN|date|'0999-01-01';'2025-07-19'|0999-01-01
          MAX|time|'09:00:00';'10:00:00'|10:00:00.000000
          MAX|timestamp|'2025-07-19 06:00:00';'2025-07-19 05:59:59'|2025-07-19 06:00:00.000000
          MAX|uuid|'f0000000-0000-4000-8000-000000000001';'10000000-0000-4000-8000-000000000002'|f0000000-0000-4000-8000-000000000001
          """)
  void everyEngineGivesTheSameFigure(String function, String type, String rows, String text) {
    for (Engine engine : Engine.values()) {
      Rig rig = RIGS.of(engine, engine).source("n " + type, rows.split(";")).target("n " + type);

      ReconciliationReport report = measure(rig, function, "");

      assertThat(report.error()).as("%s", engine).isNull();
      assertThat(report.totals().groups().get(0).source().values())
          .as("%s", engine)
          .containsExactly(text);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SUM|int|NULL|NULL||PASSED
          SUM|int|0|NULL|absolute: 9|MISMATCHED
          MAX|int|NULL|0|absolute: 9|MISMATCHED
          SUM|float8|'NaN';1|2;'NaN'||PASSED
          SUM|float8|'NaN'|1|absolute: 9|MISMATCHED
          MAX|float8|'Infinity'|'NaN'|absolute: 9|MISMATCHED
          MAX|text|'1'|'2'|absolute: 9|MISMATCHED
          AVG|int|0;0;1|0;0;0;0;1;1||PASSED
          AVG|int|0;0;10|0;0;11|percentage: 0.1|WITHIN_THRESHOLD
          AVG|int|0;0;1|0;0;0;0;0;5|absolute: 0.5|WITHIN_THRESHOLD
          AVG|int|0;0;1|0;0;0;0;0;5|absolute: 0.49999|MISMATCHED
          SUM|int|0|1|percentage: 0.99|MISMATCHED
          SUM|int|-10|-11|percentage: 0.1|WITHIN_THRESHOLD
          """)
  void aThresholdAppliesToNumbersAlone(
      String function, String type, String source, String target, String threshold, Status status) {
    Rig rig = RIGS.of(POSTGRES, DUCKDB);
    rig.source("n " + type, source.split(";")).target("n " + type, target.split(";"));

    assertThat(measure(rig, function, threshold == null ? "" : threshold).status())
        .isEqualTo(status);
  }

  @Test
  void decimalsAreNotRoundedToTheOtherSidesScale() {
    Rig rig = RIGS.of(POSTGRES, DUCKDB).source("n numeric", "1.004").target("n decimal(9,2)", "1");

    assertThat(measure(rig, "[SUM, AVG, MIN]", "").totals().groups().get(0).diff().values())
        .containsExactly("-0.004", "-0.004", "-0.004");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hugeint", "uhugeint"})
  void theWidestIntegersLoseNoDigit(String type) {
    String large = "'1" + "0".repeat(30) + "'";
    Rig rig = RIGS.any().source("n " + type, large, "1").target("n " + type, large, "2");

    assertThat(measure(rig, "SUM", "").totals().groups().get(0).diff().values())
        .containsExactly("1");
  }

  @Test
  void groupsThatTheRulesMergeHaveMergedMeasures() {
    Rig rig = RIGS.any();
    String[] rows = {"'2025-07-19 01:00', 9", "'2025-07-19 02:00', 10", "'2025-07-19 03:00', NULL"};
    rig.source("day timestamp, n int", rows).target("day date, n int");

    ReconciliationReport report =
        rig.reconcile(
            "mode: aggregate",
            "aggregate: {group_columns: [day],"
                + " measures: [{column: n, function: [SUM, COUNT, AVG, MIN, MAX]}]}");

    assertThat(report.totals().groups()).hasSize(1);
    assertThat(report.totals().groups().get(0).source().values())
        .containsExactly("19", "2", "9.5", "9", "10");
  }

  @Test
  void aSumOfTextFailsAndASumOfFloatsWarns() {
    Rig rig = RIGS.any().source("n float8", "1").target("n text", "'1'");
    assertThat(measure(rig, "SUM", "").error())
        .isEqualTo("SUM(n) needs numbers, but the target column is VARCHAR");

    assertThat(measure(rig.target("n int", "1"), "SUM", "").warnings())
        .singleElement()
        .asString()
        .contains("SUM(n)", "15 significant digits");
  }

  private static ReconciliationReport measure(Rig rig, String function, String threshold) {
    return rig.reconcile(
        "mode: aggregate",
        "aggregate: {measures: [{column: n, function: %s}], thresholds: {%s}}"
            .formatted(function, threshold));
  }

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void minAndMaxTakeBytesUuidsAndBooleans(Engine source, Engine target) {
    Rig pair = RIGS.of(source, target);
    for (Side side : Side.values()) {
      Engine engine = side.of(source, target);
      String bytes = engine.pick("decode('%s', 'hex')", "x'%s'", "from_hex('%s')");
      String uuid = "'%s000000-0000-4000-8000-000000000000'";
      pair.table(
          side,
          "b "
              + engine.pick("bytea", "blob", "blob")
              + ", u "
              + side.of("uuid", "varchar(36)")
              + ", f boolean",
          bytes.formatted("7f") + ", " + uuid.formatted("a0") + ", true",
          bytes.formatted("ff00") + ", " + uuid.formatted("B0") + ", false");
    }
    String[] totals = {
      "mode: aggregate",
      "aggregate: {measures: [{column: b, function: [MIN, MAX]}, {column: u, function: [MIN, MAX]}, {column: f, function: [MIN, MAX]}]}"
    };
    assertThat(pair.reconcile(totals).status()).isEqualTo(Status.PASSED);

    pair.sql(Side.TARGET, "DELETE FROM t WHERE f");

    assertThat(pair.reconcile(totals).totals().groups().get(0).source())
        .containsEntry("_measure_min_b", "7f")
        .containsEntry("_measure_max_b", "ff00")
        .containsEntry("_measure_max_u", "b0000000-0000-4000-8000-000000000000")
        .containsEntry("_measure_max_f", "1");
  }
}
