package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.NumericColumn;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NumericPrecisionTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  /** In each line the source's value equals the target's first and differs from its second. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          # Default precision
          POSTGRES|bigint|MARIADB|bigint unsigned||9007199254740993|9007199254740993|9007199254740992||
          DUCKDB|decimal(30,20)|DUCKDB|decimal(30,20)||'3e-20'|'3e-20'|'4e-20'|20 places|
          POSTGRES|numeric|POSTGRES|numeric||7.0|7.0|7.00|exact|
          MARIADB|decimal(9,1)|MARIADB|decimal(9,3)||7.3|7.3|7.301|3 places|
          MARIADB|decimal(9,1)|DUCKDB|decimal(9,3)||7.3|7.349|7.35|1 places|lost digits
          DUCKDB|decimal(9,1)|MARIADB|decimal(9,3)||-7.3|-7.25|-7.35|1 places|lost digits
          POSTGRES|numeric(9,1)|MARIADB|decimal(9,3)||0|-0.049|-0.05|1 places|lost digits
          POSTGRES|numeric(9,1)|DUCKDB|decimal(3,3)||0|-0.049|-0.05|1 places|lost digits
          DUCKDB|int|POSTGRES|numeric(12,8)||7|7|7.00000001|8 places|
          MARIADB|decimal(9,0)|POSTGRES|numeric(9,2)||7|7|7.01|2 places|
          MARIADB|decimal(9,3)|POSTGRES|numeric||7.125|7.1254|7.1255|3 places|lost digits
          POSTGRES|numeric(9,3)|POSTGRES|numeric||7.125|7.1254|7.1255|3 places|lost digits
          DUCKDB|int|POSTGRES|numeric||7|7.0000004|7.0000005|6 places|lost digits
          DUCKDB|int|POSTGRES|numeric||7|7.0|7.0000005|6 places|the target reports no scale
          POSTGRES|numeric(9,2)|POSTGRES|numeric(9,2)||'NaN'|'NaN'|0|2 places|
          DUCKDB|float8|POSTGRES|float8||0.7|0.7000000000000001|0.700000000000001|15 digits|15 significant
          MARIADB|float8|DUCKDB|float8||1e300|1.000000000000001e300|1.00000000000001e300|15 digits|15 significant
          POSTGRES|float8|DUCKDB|float8||'-0'|0|5e-324|15 digits|15 significant
          DUCKDB|float4|POSTGRES|float8||'Infinity'|'Infinity'|'NaN'|6 digits|6 significant
          POSTGRES|float4|MARIADB|float8||8.3|8.300001|8.30001|6 digits|lost digits
          MARIADB|float4|POSTGRES|numeric(9,7)||8.3|8.300001|8.30001|6 digits|lost digits
          DUCKDB|float8|MARIADB|bigint||2e17|200000000000000001|200000000000001000|15 digits|15 significant
          POSTGRES|float8|DUCKDB|decimal(9,2)||8.31|8.31|8.32|15 digits|15 significant
          DUCKDB|float8|POSTGRES|numeric||0|0|1e-400|15 digits|15 significant
          MARIADB|bit(1)|DUCKDB|boolean||1|true|false||
          DUCKDB|boolean|POSTGRES|smallint||true|1|-1||
          # numeric_scale
          POSTGRES|numeric|DUCKDB|decimal(9,4)|1|-3.25|-3.3499|-3.2499|1 places, set|
          MARIADB|float8|POSTGRES|numeric(9,2)|2|2.675|2.68|2.67|2 places, set|
          DUCKDB|float4|MARIADB|float8|8|8.3|8.3|8.30000001|8 places, set|
          POSTGRES|int|MARIADB|decimal(9,2)|0|7|6.5|7.5|0 places, set|
          MARIADB|decimal(9,1)|DUCKDB|decimal(30,20)|18|7.5|7.5000000000000000004|7.5000000000000000005|18 places, set|
          DUCKDB|int|POSTGRES|bigint|2|7|7|8||
          POSTGRES|numeric(9,3)|MARIADB|decimal(20,3)|exact|7.125|7.125|7.126|3 places, set|
          DUCKDB|int|MARIADB|decimal(9,0)|exact|7|7|8|0 places|
          MARIADB|float8|MARIADB|float8|exact|0.7|0.7|0.7000000000000001|exact, set|
          DUCKDB|float4|DUCKDB|float4|exact|1|1|1.0000001|exact, set|
          """)
  void comparesAtThePrecisionThatTypesAndSettingGive(
      Engine source,
      String sourceType,
      Engine target,
      String targetType,
      String setting,
      String value,
      String equal,
      String different,
      String precision,
      String warning) {
    Rig rig = RIGS.of(source, target);
    rig.source("id int, n " + sourceType, "1, " + value, "2, " + value);
    rig.target("id int, n " + targetType, "1, " + equal, "2, " + different);

    ReconciliationReport report =
        rig.everyWay("key_columns: [id]", "comparison: {numeric_scale: " + setting + "}");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [n]");
    assertThat(precisions(report)).isEqualTo(Stream.ofNullable(precision).toList());
    assertThat(report.warnings()).hasSize(warning == null ? 0 : 1);
    assertThat(report.warnings())
        .allSatisfy(text -> assertThat(text).contains(warning, "column n"));
    assertThat(report.rows().summary().lostDigits())
        .isEqualTo("lost digits".equals(warning) ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DUCKDB|decimal(9,1)|DUCKDB|decimal(9,3)|the source holds 1 decimal places and the target 3
          DUCKDB|int|DUCKDB|decimal(9,3)|the source holds 0 decimal places and the target 3
          POSTGRES|numeric|POSTGRES|numeric|the source and the target report no scale
          DUCKDB|decimal(9,1)|POSTGRES|numeric|the target reports no scale
          DUCKDB|float8|DUCKDB|decimal(9,3)|both sides must be floating point
          MARIADB|float8|DUCKDB|float8|on the same kind of database
          """)
  void exactFailsRatherThanRound(
      Engine source, String sourceType, Engine target, String targetType, String reason) {
    Rig rig = RIGS.of(source, target).source("fee " + sourceType).target("fee " + targetType);

    assertThat(rig.reconcile("comparison: {numeric_scale: exact}").error())
        .startsWith("column \"fee\" cannot be compared exactly (numeric_scale: exact): ")
        .contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1|2|3|4|1 places, set
           |2|3|4|2 places, set
           | |3|4|3 places, set
           | | |4|4 places, set
           | | | |5 places
          """)
  void theFirstOfFourSettingsApplies(
      String ownColumn, String own, String suiteColumn, String suite, String precision) {
    Rig rig = RIGS.any().source("fee decimal(9,5)", "1").target("charge decimal(9,5)", "1");
    String block = "comparison: {numeric_scale: %s, columns: [{column: FEE, numeric_scale: %s}]}";

    ReconciliationReport report =
        rig.reconcile(
            Rig.definition(
                block.formatted(suite, suiteColumn),
                block.formatted(own, ownColumn),
                "column_mapping: {fee: charge}"),
            true);

    assertThat(precisions(report)).containsExactly(precision);
  }

  @Test
  void onlyAReconciliationsOwnEntryWarnsOfAColumnThatIsNotCompared() {
    Rig rig = RIGS.any().source("id int, skipped int", "1, 1").target("id int", "1");

    ReconciliationReport report =
        rig.reconcile(
            Rig.definition(
                "comparison: {columns: [{column: shared, numeric_scale: 1}]}",
                "comparison: {columns: [{column: skipped, numeric_scale: 1}]}",
                "source: {connection: source, table: t, exclude_columns: [skipped]}"),
            true);

    assertThat(report.warnings())
        .containsExactly("comparison.columns names skipped, which is not compared");
  }

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void aRoundedKeyFindsItsRow(Engine source, Engine target) {
    Rig rig = RIGS.of(source, target);
    rig.source("k decimal(9,3), v int", "-0.004, 1", "4.995, 2", "10, 3");
    rig.target("k float8, v int", "0, 1", "5, 0", "10.001, 3");

    assertThat(Rig.rows(rig.everyWay("key_columns: [k]", "comparison: {numeric_scale: 2}")))
        .containsExactly("MODIFIED 5.00 [v]");
  }

  private static List<String> precisions(ReconciliationReport report) {
    return report.terms().normalization().numericColumns().stream()
        .map(column -> precision(column) + (column.configured() == null ? "" : ", set"))
        .toList();
  }

  private static String precision(NumericColumn column) {
    return (column.decimalPlaces() == null ? "" : column.decimalPlaces() + " places")
        + (column.significantDigits() == null ? "" : column.significantDigits() + " digits")
        + (column.exact() == null ? "" : "exact");
  }
}
