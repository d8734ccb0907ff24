package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pass means that nothing was lost, whatever precision the two types share. */
class LostDigitsTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();
  private static final String KEY = "key_columns: [id]";
  private static final String STRICT = "comparison: {lost_digits: mismatched}";

  /** Each line has a value that the target keeps, one that it cannot, and what it makes of that. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      POSTGRES|numeric(10,4)|MARIADB|decimal(10,2)|1.5|1.2345|1.23|numeric_scale: 2
      MARIADB|decimal(10,2)|DUCKDB|decimal(10,4)|-100|1.23|1.2345|numeric_scale: 2
      POSTGRES|numeric|DUCKDB|decimal(10,2)|100|1.0000000000000000000000001|1|numeric_scale: 2
      POSTGRES|numeric|POSTGRES|numeric(10,2)|0|1.001|1|numeric_scale: 2
      POSTGRES|numeric|MARIADB|int|500|5.0000001|5|numeric_scale: 6
      MARIADB|double|POSTGRES|real|0.5|1234567.89|1234567.89|numeric_scale: 0
      DUCKDB|decimal(12,2)|MARIADB|float|0.25|1234567.89|1234567.89|numeric_scale: 0
      POSTGRES|int|DUCKDB|float|1200|16777217|16777217|tolerance: {absolute: 1}
      POSTGRES|real|POSTGRES|real|0.1|1|1.0000001|numeric_scale: 3
      MARIADB|bigint|POSTGRES|float8|1200|9007199254740993|9007199254740993|tolerance: {absolute: 5}
      POSTGRES|timestamp|MARIADB|date|2024-05-01|2024-05-01 13:45:10|2024-05-01|timestamp_precision: day
      DUCKDB|date|POSTGRES|timestamptz|2024-05-01|2024-05-01|2024-05-01 00:00:00.000001|timestamp_precision: day
      POSTGRES|timestamp|MARIADB|datetime|2024-05-01 10:00:00|2024-05-01 10:00:00.2|2024-05-01 10:00:00|timestamp_precision: second
      DUCKDB|timestamp_ns|POSTGRES|timestamp|2024-05-01 10:00:00.5|2024-05-01 10:00:00.000000001|2024-05-01 10:00:00|timestamp_precision: microsecond
      DUCKDB|time|MARIADB|time|10:00:00|10:00:00.25|10:00:00|timestamp_precision: second
      """)
  void onlyRowsThatLostDigitsSpoilAPass(
      Engine source,
      String sourceType,
      Engine target,
      String targetType,
      String kept,
      String whole,
      String stored,
      String accepting) {
    Rig rig = RIGS.of(source, target);
    String[] fitting = {"1, '" + kept + "'", "2, '" + kept + "'", "3, NULL"};
    rig.source("id int, v " + sourceType, fitting).target("id int, v " + targetType, fitting);
    ReconciliationReport fits = rig.everyWay(KEY, STRICT);
    assertThat(fits.status()).isEqualTo(Status.PASSED);
    assertThat(fits.warnings()).isEmpty();
    assertThat(rig.reconcile(KEY, Rig.FINEST, "hash_algorithm: md5").rows().segments()).isEmpty();
    assertThat(rig.messages)
        .as("rows that fit are ruled out by checksum")
        .contains("digested")
        .doesNotContain("\"fetch\"");

    rig.sql(Side.SOURCE, "INSERT INTO t VALUES (4, '" + whole + "')")
        .sql(Side.TARGET, "INSERT INTO t VALUES (4, '" + stored + "')");
    for (String key : List.of(KEY, "key_columns: [v, id]", "key_columns: []")) {
      ReconciliationReport lost = rig.everyWay(key);
      assertThat(lost.status()).isEqualTo(Status.WITHIN_THRESHOLD);
      assertThat(lost.rows().summary()).isEqualTo(new Summary(0, 0, 0, 0, 1, 0, 0, 0, false));
      assertThat(lost.warnings())
          .singleElement()
          .asString()
          .startsWith("column v lost digits in 1 row");
    }
    assertThat(Rig.rows(rig.everyWay(KEY, STRICT))).containsExactly("MODIFIED 4 [v]");
    ReconciliationReport accepted =
        rig.everyWay(
            KEY,
            "comparison: {lost_digits: mismatched, columns: [{column: v, " + accepting + "}]}");
    assertThat(accepted.status())
        .isEqualTo(accepting.startsWith("tolerance") ? Status.WITHIN_THRESHOLD : Status.PASSED);
  }

  @ParameterizedTest
  @CsvSource({
    "real, 0.1, float8, 0.1",
    "real, 0.1, float8, 0.10000000149011612",
    "real, 0.1, numeric, 0.100000001490116",
    "real, 123456792, int, 123456792",
    "float8, 0.30000000000000004, numeric, 0.3",
    "float8, 4096.285714285715, numeric, 4096.28571428571",
    "float8, 4096.285714285715, numeric, 4096.285714285715",
    "numeric, 4096.285714285715, float8, 4096.285714285715",
    "numeric, 0.30000000000000004, float8, 0.30000000000000004",
    "numeric, 0.10000000000000000555, float8, 0.1",
    "bigint, 9007199254740992, float8, 9007199254740992"
  })
  void aFloatEqualsEachWayOfWritingIt(
      String sourceType, String value, String targetType, String copy) {
    Rig rig =
        RIGS.of(Engine.POSTGRES, Engine.POSTGRES)
            .source("id int, v " + sourceType, "1, " + value)
            .target("id int, v " + targetType, "1, " + copy);

    assertThat(rig.everyWay(KEY, STRICT).status()).isEqualTo(Status.PASSED);
  }

  @Test
  void underOneKeyRowsThatOnlyLostDigitsPairFirst() {
    Rig rig =
        RIGS.of(Engine.POSTGRES, Engine.DUCKDB)
            .source("id int, v numeric(9,3)", "1, 1.001", "1, 2.001", "1, 2.002", "1, 3.001")
            .target("id int, v decimal(9,2)", "1, 2", "1, 2", "1, 3");

    assertThat(rig.everyWay(KEY).rows().summary())
        .isEqualTo(new Summary(1, 0, 0, 0, 3, 0, 0, 0, false));
  }

  @ParameterizedTest
  @CsvSource({"timestamp, date, 2024-05-01, 2024-05-01 13:45:10", "float8, real, 0.5, 1234567.89"})
  void anExtremeThatLostDigitsIsNoPass(
      String sourceType, String targetType, String kept, String whole) {
    Rig rig =
        RIGS.any()
            .source("v " + sourceType, "'" + kept + "'", "'" + whole + "'")
            .target("v " + targetType, "'" + kept + "'", "'" + whole + "'");
    String measure = "aggregate: {measures: [{column: v, function: %s}]}";

    assertThat(rig.reconcile("mode: aggregate", measure.formatted("MIN")).status())
        .isEqualTo(Status.PASSED);
    ReconciliationReport report = rig.reconcile("mode: aggregate", measure.formatted("[MIN, MAX]"));
    assertThat(report.status()).isEqualTo(Status.WITHIN_THRESHOLD);
    assertThat(report.warnings())
        .singleElement()
        .asString()
        .startsWith("column v lost digits in MAX(v)");
  }
}
