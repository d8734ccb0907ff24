package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Diagnosis;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Database;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.engines.query.RowText;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Snowflake's dialect against PostgreSQL, through the real driver and {@link SnowflakeSql}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SnowflakeSqlTest {
  private static final String KEY = "key_columns: [id]";

  private final FakeSnowflake snowflake = new FakeSnowflake();
  private final Database postgres = Engine.POSTGRES.createDatabase();
  private final Rig rig = new Rig(Connection.to(postgres), snowflake.connection());

  @AfterEach
  void stopTampering() {
    snowflake.tampering = UnaryOperator.identity();
  }

  @AfterAll
  void stop() throws SQLException {
    rig.close();
    snowflake.close();
  }

  /** The results are those of Snowflake's documentation. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          MD5_NUMBER_LOWER64('Snowflake'); 9203306159527282910
          TO_NUMBER('ae5', 'XXX'); 2789
          'one' || NULL;
          LENGTH('圣诞节快乐'); 5
          'C:\\\\user'; C:\\user
          TO_VARCHAR(CAST(0.1 AS DECIMAL(9, 3))); 0.100
          TO_VARCHAR(LOG(3, 4)); 1.261859507
          ROUND(-2.5, 0); -3
          ROUND(1.005, 2); 1.01
          """)
  void theStandInGivesTheDocumentedValues(String expression, String documented)
      throws SQLException {
    try (DuckDBConnection database = SnowflakeSql.emptyDatabase();
        ResultSet result =
            database
                .createStatement()
                .executeQuery(SnowflakeSql.forDuckDb("SELECT " + expression))) {
      result.next();
      assertThat(result.getString(1)).isEqualTo(documented);
    }
  }

  @Test
  void theDocumentedHashEndsInTheBitsThatEveryEngineUses() {
    BigInteger last60Bits = new BigInteger("9203306159527282910").mod(BigInteger.ONE.shiftLeft(60));

    assertThat(RowText.number(Checksum.Hash.MD5, "Snowflake")).isEqualTo(last60Bits.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          boolean|boolean|true|false|0
          numeric(38,0)|decimal(38,0)|1|99999999999999999999999999999999999999|99999999999999999999999999999999999999
          bigint|decimal(9,2)|-7|0|0.00
          numeric(9,2)|decimal(18,4)|-0.004|-2.345|-2.35
          float8|double|12.34|0.1234567890123|0.1234567890123
          text|varchar|' é''𝄞 '|'~'|~
          char(4)|varchar|'ab '|'AB'|AB
          uuid|varchar|'0B9F6C1E-0000-4000-8000-00000000000A'|'0b9f6c1e-0000-4000-8000-00000000000b'|0b9f6c1e-0000-4000-8000-00000000000b
          json|json|'{"a":[1,null]}'|'{"b": 1, "a": 2}'|{"a":2,"b":1}
          bytea|blob|'jk'|'z'|7a
          date|date|'0001-01-01'|'1582-10-10'|1582-10-10
          date|timestamp|'2026-01-08'|'2026-01-09 23:00:00'|2026-01-09
          time|time|'10:00:00'|'23:59:59.25'|23:59:59.250000
          timestamp(0)|timestamp|'2026-01-10 00:00:00'|'2026-01-10 00:00:10'|2026-01-10 00:00:10.000000
          timestamp|timestamp_ns|'1969-12-31 23:59:59.9'|'2026-03-08 02:30:00.000001'|2026-03-08 02:30:00.000001
          timestamptz|timestamptz|'2026-01-08 12:00:00+02'|'2026-01-08 12:00:00+03'|2026-01-08 09:00:00.000000
          """)
  void eachTypeIsHashedAlikeAndReadRightly(
      String inPostgres, String inSnowflake, String one, String other, String otherAsCompared) {
    rig.source("v " + inPostgres, one, "NULL").target("v " + inSnowflake, one, "NULL");

    ReconciliationReport same = rig.reconcile(Rig.FINEST);

    assertThat(Rig.rows(same)).isEmpty();
    assertThat(same.terms().strategy().hash()).isEqualTo("md5");
    assertThat(same.rows().segments()).as("segments whose checksums differ").isEmpty();

    rig.sql(Side.TARGET, "INSERT INTO t VALUES (" + other + ")");

    assertThat(Rig.rows(rig.reconcile(Rig.FINEST)))
        .containsExactly("MISSING_IN_SOURCE " + otherAsCompared);
  }

  @Test
  void floatsThatPrintAlikeAreStillToldApart() {
    try (Rig alike = new Rig(snowflake.connection(), snowflake.connection())) {
      alike.source("id int, a double, b double", "1, 0.123456789012, 0.123456789013");

      ReconciliationReport report =
          alike.reconcile(
              KEY,
              "hash_algorithm: md5",
              "source: {connection: source, table: t, columns: [id, a]}",
              "target: {connection: target, table: t, columns: [id, b]}");

      assertThat(report.terms().strategy().hash()).isEqualTo("md5");
      assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [A]");
    }
  }

  @Test
  void withoutMd5ItHashesWithSha256() {
    try (Rig fresh = new Rig(Connection.to(postgres), snowflake.connection())) {
      fresh
          .source("id int, v text", "1, 'é'", "2, 'b'")
          .target("id int, v text", "1, 'é'", "2, 'B'");
      snowflake.tampering = sql -> sql.replace("MD5_NUMBER", "NO_SUCH");

      ReconciliationReport report = fresh.reconcile(KEY, Rig.FINEST);

      assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [v]");
      assertThat(report.terms().strategy().hash()).isEqualTo("sha256");
      assertThat(report.warnings()).isEmpty();
    }
  }

  @Test
  void everyModeIsPushedDown() {
    String rows =
        "CREATE TABLE t AS SELECT i AS id, 'r' || i %% 3 AS region, CAST(%s AS decimal(12,2)) AS fee FROM generate_series(1, 30000) n(i)";
    rig.sql(Side.SOURCE, "DROP TABLE IF EXISTS t; " + rows.formatted("i"));
    rig.sql(
        Side.TARGET,
        "DROP TABLE IF EXISTS t; " + rows.formatted("CASE i WHEN 777 THEN 0 ELSE i END"));
    String measures =
        "aggregate: {group_columns: [region], measures: [{column: fee, function: [SUM, MIN]}]}";

    ReconciliationReport checksum = rig.reconcile(KEY, "bisection: {threshold: 1000}");
    ReconciliationReport count = rig.reconcile(KEY, "mode: row_count");
    ReconciliationReport totals = rig.reconcile("mode: aggregate", measures);
    ReconciliationReport parity =
        rig.reconcile(
            KEY,
            "mode: parity",
            "partition_columns: [region]",
            measures,
            "bisection: {threshold: 1000}");

    assertThat(Rig.rows(checksum)).containsExactly("MODIFIED 777 [fee]");
    assertThat(count.status()).isEqualTo(Status.PASSED);
    assertThat(Rig.groups(totals)).containsExactly("MEASURE_MISMATCH r0");
    assertThat(Rig.rows(parity)).containsExactly("MODIFIED 777 [fee]");
    assertThat(List.of(checksum, count, totals, parity))
        .allSatisfy(report -> assertThat(report.target().rowsFetched()).isLessThan(2000));
  }

  @Test
  void textFromTheOtherSideStaysTextInACutoff() {
    rig.source("id int, tag text", "1, 'a'", "2, 'b\\'' OR 1 = 1 --'");
    rig.target(
        "id int, tag varchar COLLATE NOCASE",
        "1, 'a'",
        "2, 'b\\\\'' OR 1 = 1 --'",
        "3, 'c'",
        "4, 'Z'");

    assertThat(Rig.rows(rig.reconcile(KEY, "cutoff: {column: tag}")))
        .containsExactly("MISSING_IN_SOURCE 4");
  }

  /** The probe's literals pass, since only the table's own column is hashed wrongly. */
  @Test
  void aHashThatIsWrongOnlyForTheTablesOwnRowsIsNotTrusted() {
    rig.source("id int, name text", "1, 'ann'", "2, 'bob'")
        .target("id int, name varchar", "1, 'ann'", "2, 'Bob'");
    snowflake.tampering =
        sql -> sql.replace("COLLATE(TO_VARCHAR(\"NAME\")", "COLLATE(LOWER(\"NAME\")");

    ReconciliationReport report = rig.reconcile(KEY, Rig.FINEST);

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [name]");
    assertThat(report.terms().strategy().method()).isEqualTo("stream");
    assertThat(report.warnings()).singleElement().asString().contains("every row was read");
  }

  @Test
  void theDoctorNamesTheTypeWhoseSqlIsBroken() {
    snowflake.tampering = sql -> sql.replace("'HEX'", "'YYYY-MM-DD'");

    Diagnosis found = rig.pools.diagnose("target", null, Rig.TIMEOUT, new Cancellation());

    assertThat(found.healthy()).isFalse();
    assertThat(found.trials())
        .filteredOn(trial -> trial.route() != Diagnosis.Route.PUSHED_DOWN)
        .extracting(trial -> trial.subject() + " " + trial.route())
        .containsExactly("double PARTLY_PUSHED_DOWN", "binary STREAMED");
  }

  /** Without the probe, a dialect that drops the time of day would pass these two tables. */
  @Test
  void brokenSqlFailsTheProbeAndIsStreamedWithAWarning() {
    try (Rig broken = new Rig(snowflake.connection(), snowflake.connection())) {
      broken.source(
          "id int, a timestamp, b timestamp", "1, '2026-01-08 09:00:00', '2026-01-08 10:00:00'");
      snowflake.tampering = sql -> sql.contains("MD5") ? sql.replace(" HH24:MI:SS.FF9", "") : sql;

      ReconciliationReport report =
          broken.reconcile(
              KEY,
              "hash_algorithm: md5",
              "source: {connection: source, table: t, columns: [id, a]}",
              "target: {connection: target, table: t, columns: [id, b]}");

      assertThat(broken.queries(Side.SOURCE).hashSignature(Checksum.Hash.MD5)).isEmpty();
      assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [A]");
      assertThat(report.terms().strategy().method()).isEqualTo("stream");
      assertThat(report.warnings()).anyMatch(warning -> warning.contains("every row was read"));
    }
  }

  @Test
  void asOfReadsATableAsItWas() {
    rig.source("id int", "1").target("id int", "1", "2");
    rig.sql(Side.TARGET, "CREATE TABLE \"T@2026-01-08T12:30:00Z\" AS SELECT 1 AS id");
    String then = "as_of: '2026-01-08 13:30:00 +01:00'}";

    for (String rows : List.of("table: t", "query: 'select x.id from t x where id > 0;'")) {
      assertThat(rig.reconcile("target: {connection: target, " + rows + ", " + then).status())
          .isEqualTo(Status.PASSED);
    }
    for (String query :
        List.of("SELECT a.id FROM t a, t b", "SELECT id FROM t WHERE id IN (SELECT id FROM t)")) {
      assertThat(
              rig.reconcile("target: {connection: target, query: '" + query + "', " + then).error())
          .contains("write AT(TIMESTAMP => '2026-01-08T12:30:00Z'::TIMESTAMP_TZ) after each table");
    }
    assertThat(rig.reconcile("source: {connection: source, table: t, " + then).error())
        .contains("as_of", "no time travel");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xxhash64", "farm_fingerprint"})
  void aHashThatASideLacksIsRefusedHoweverSmallTheTable(String hash) {
    rig.source("id int", "1").target("id int", "1");

    assertThat(rig.reconcile("hash_algorithm: " + hash).error())
        .startsWith(
            "hash_algorithm: "
                + hash
                + " is not available on the source (postgres) and the target (snowflake)");
  }
}
