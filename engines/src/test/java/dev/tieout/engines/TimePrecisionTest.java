package dev.tieout.engines;

import static dev.tieout.engines.Engine.DUCKDB;
import static dev.tieout.engines.Engine.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimePrecisionTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  /**
   * In each line the source's value equals the target's first and differs from its second, as a
   * value and as a key. {@code @} stands for a day in summer. The last cell says whether the first
   * pair agrees only for digits that were lost.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Default precision
          DUCKDB|timestamp_ms|POSTGRES|timestamp||@ 06:00:00.25|@ 06:00:00.250999|@ 06:00:00.249999|lost
          MARIADB|datetime|MARIADB|datetime(6)||1955-11-05 06:00:00|1955-11-05 06:00:00.9|1955-11-05 05:59:59.9|lost
          POSTGRES|timestamp(1)|DUCKDB|timestamp||@ 06:00:00|@ 06:00:00.09|@ 06:00:00.1|lost
          MARIADB|datetime(6)|DUCKDB|timestamp_ns||@ 06:00:00.000001|@ 06:00:00.000001999|@ 06:00:00.000002|lost
          DUCKDB|timestamp_ns|DUCKDB|timestamp_ns||@ 06:00:00.000000001|@ 06:00:00.000000001|@ 06:00:00.000000002|
          DUCKDB|timestamp_s|MARIADB|datetime(2)||9999-12-31 23:59:59|9999-12-31 23:59:59.99|9999-12-31 23:59:58.99|lost
          POSTGRES|date|MARIADB|datetime(6)||1955-11-05|1955-11-05 23:59:59.999999|1955-11-06 00:00:00|lost
          MARIADB|date|DUCKDB|timestamptz||@|@ 23:00:00+00|@ 23:00:00-02|lost
          MARIADB|timestamp(3)|DUCKDB|timestamptz||@ 06:00:00|@ 11:45:00+05:45|@ 06:00:00+05:45|
          DUCKDB|timestamp|POSTGRES|timestamptz||0001-01-01 06:00:00|0001-01-01 07:00:00+01|0001-01-01 06:00:00+01|
          MARIADB|time|DUCKDB|time||06:00:10|06:00:10.9|06:00:01|lost
          # timestamp_precision
          POSTGRES|timestamp|MARIADB|datetime(6)|timestamp_precision: second|@ 06:00:00.1|@ 06:00:00.999999|@ 06:00:01|
          DUCKDB|timestamptz|DUCKDB|timestamptz|timestamp_precision: millisecond|@ 06:00:00.0011|@ 06:00:00.0019|@ 06:00:00.0009|
          DUCKDB|timestamp_ns|DUCKDB|timestamp_ns|timestamp_precision: microsecond|@ 06:00:00|@ 06:00:00.000000999|@ 06:00:00.000001|
          MARIADB|datetime|POSTGRES|timestamp|timestamp_precision: microsecond|@ 06:00:00|@ 06:00:00|@ 06:00:00.000001|
          POSTGRES|timestamp(0)|POSTGRES|timestamp|timestamp_precision: exact|@ 06:00:00|@ 06:00:00|@ 06:00:00.000001|
          MARIADB|datetime(3)|DUCKDB|timestamp_ms|timestamp_precision: exact|@ 06:00:00|@ 06:00:00|@ 06:00:00.001|
          # Time zones
          MARIADB|datetime|POSTGRES|timestamptz|source_time_zone: America/Denver|@ 06:00:00|@ 12:00:00+00|@ 13:00:00+00|
          DUCKDB|timestamp|DUCKDB|timestamp|target_time_zone: Asia/Kathmandu|@ 06:00:00|@ 11:45:00|@ 06:00:00|
          POSTGRES|timestamp|POSTGRES|timestamp|source_time_zone: Asia/Seoul, target_time_zone: Asia/Seoul|@ 06:00:00|@ 06:00:00|@ 15:00:00|
          POSTGRES|timestamp|MARIADB|datetime|source_time_zone: America/Denver|2025-11-02 01:30:00|2025-11-02 07:30:00|2025-11-02 08:30:00|
          DUCKDB|timestamp|MARIADB|datetime|source_time_zone: America/Denver|2025-03-09 02:30:00|2025-03-09 09:30:00|2025-03-09 08:30:00|
          DUCKDB|timestamp|DUCKDB|date|source_time_zone: America/Denver|@ 23:00:00|@|2025-07-20|lost
          DUCKDB|timestamp|DUCKDB|timestamp|target_time_zone: Asia/Seoul, columns: [{column: seen, source_time_zone: Asia/Dubai}]|@ 06:00:00|@ 11:00:00|@ 02:00:00|
          """)
  void comparesAtThePrecisionAndInTheZonesThatTypesAndSettingsGive(
      Engine source,
      String sourceType,
      Engine target,
      String targetType,
      String settings,
      String value,
      String equal,
      String different,
      String digits) {
    Rig rig = RIGS.of(source, target);
    rig.source("id int, seen " + sourceType, row(1, value), row(2, value));
    rig.target("id int, seen " + targetType, row(1, equal), row(2, different));
    String comparison = "comparison: {" + (settings == null ? "" : settings) + "}";

    ReconciliationReport asValue = rig.everyWay("key_columns: [id]", comparison);
    ReconciliationReport asKey = rig.everyWay("key_columns: [seen, id]", comparison);

    assertThat(Rig.rows(asValue)).containsExactly("MODIFIED 2 [seen]");
    long lost = "lost".equals(digits) ? 1 : 0;
    assertThat(asValue.warnings())
        .hasSize((int) lost)
        .allMatch(text -> text.contains("seen lost digits"));
    assertThat(asKey.rows().summary()).isEqualTo(new Summary(1, 1, 0, 0, lost, 0, 0, 0, false));
  }

  @ParameterizedTest
  @CsvSource({"DUCKDB, timestamp_ms", "DUCKDB, timestamp_ns", "MARIADB, datetime", "DUCKDB, date"})
  void exactFailsWhereTwoEnginesHoldUnequalPrecision(Engine target, String type) {
    Rig rig = RIGS.of(POSTGRES, target).source("seen timestamp").target("seen " + type);

    assertThat(rig.reconcile("comparison: {timestamp_precision: exact}").error())
        .startsWith("column \"seen\" cannot be compared exactly (timestamp_precision: exact)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timestamp", "date"})
  void aZoneForAnInstantWarnsAndChangesNothing(String sourceType) {
    Rig rig = RIGS.any().source("seen " + sourceType, "'2025-07-19'");
    rig.target("seen timestamptz", "'2025-07-19 00:00:00+00'");

    ReconciliationReport report = rig.everyWay("comparison: {target_time_zone: Asia/Seoul}");

    assertThat(report.status()).isEqualTo(Status.PASSED);
    assertThat(report.warnings())
        .containsExactly("target_time_zone changes nothing for column seen, which has a time zone");
  }

  @Test
  void theZoneThatASetupScriptChoosesDoesNotReachTheComparison() {
    try (Rig rig = new Rig(DUCKDB, POSTGRES)) {
      rig.sql(Side.SOURCE, "SET TimeZone = 'Asia/Seoul'").sql(Side.TARGET, "SET TimeZone = 'CET'");
      rig.source("seen timestamptz", "'2025-07-19 09:00:00'").target("seen timestamptz");

      assertThat(Rig.rows(rig.everyWay()))
          .containsExactly("MISSING_IN_TARGET 2025-07-19 00:00:00.000000");
    }
  }

  private static String row(int id, String time) {
    return id + ", '" + time.replace("@", "2025-07-19") + "'";
  }
}
