package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.engines.postgres.PostgresProvider;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresDialectTest extends DialectContract {
  @Override
  Engine engine() {
    return Engine.POSTGRES;
  }

  @Override
  List<Value> ownValues() {
    return List.of(
        new Value("numeric", "1.50", "1.50"),
        new Value("numeric", "1e-20", "0.00000000000000000001"),
        new Value("numeric", "'-Infinity'", "-Infinity"),
        new Value("numeric(5,2)", "'NaN'", "NaN"),
        new Value("float8", "'-0'", "0"),
        new Value("real", "'NaN'", "NaN"),
        new Value("char(5)", "'ab'", "ab"),
        new Value("bytea", "'\\x00ff'", "00ff"),
        new Value("jsonb", "'null'", "null"),
        new Value("timestamptz", "'2026-01-08 16:22:00+02:17'", "2026-01-08 14:05:00.000000"),
        new Value("timestamp", "'infinity'", "infinity"),
        new Value("date", "'-infinity'", "-infinity"),
        new Value("time", "'24:00:00'", "24:00:00.000000"),
        new Value("oid", "4294967295", "4294967295"),
        new Value("int[]", "'{1,NULL}'", "[1,null]"),
        new Value("interval", "'1 day 2 hours'", "0 months 1 days 7200 seconds"),
        new Value("inet", "'192.0.2.1'", "192.0.2.1"),
        new Value("inet", "'192.0.2.0/24'", "192.0.2.0/24"),
        new Value("point", "'(1,2)'", "(1,2)"));
  }

  @Override
  String endlessQuery() {
    return "SELECT 1 AS id FROM pg_sleep(600)";
  }

  @Override
  String queryFailingLate() {
    return "SELECT 1 / (i - 300000) AS id FROM generate_series(1, 300000) i";
  }

  @Override
  List<String> writingQueries() {
    rig.sql(
        Side.SOURCE,
        "CREATE FUNCTION wipe() RETURNS int AS $$ DELETE FROM t; SELECT 1 $$ LANGUAGE sql");
    return List.of(
        "SELECT wipe() AS id",
        "WITH gone AS (DELETE FROM t RETURNING id) SELECT id FROM gone",
        "SELECT wipe() AS id WHERE set_config('transaction_read_only', 'off', false) = 'off'");
  }

  /** Each pair gives equal sums under the obvious use of PostgreSQL's hash functions. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "numeric(5,1)|1.5, 0|-1.5, 0",
        "numeric|'NaN', 0|'Infinity', 0",
        "numeric|1, 1|10000, 10000",
        "bigint|1, 0|4294967296, 0",
        "timestamp|'2000-01-01 00:00:00.000001', NULL|'2000-01-01 01:11:34.967296', NULL",
        "timestamp|'9000-01-01 00:00:00.000001', NULL|'9000-01-01 00:00:00.000002', NULL",
        "float8|0, 5|5, 0",
        "float8|0, NULL|NULL, 0",
        "int|0, NULL|NULL, NULL",
        "int|7, 7|8, 8",
        "text|'', NULL|NULL, ''",
        "text COLLATE blind|'a', ''|'A', ''"
      })
  void theNativeHashHasNoBlindSpot(String type, String source, String target) {
    for (Side side : Side.values()) {
      rig.sql(
          side,
          "CREATE COLLATION IF NOT EXISTS blind"
              + " (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
      rig.table(
          side,
          "id int, x " + type + ", y " + type,
          "1, " + side.of(source, target),
          "2, NULL, NULL");
    }

    ReconciliationReport report = rig.reconcile("key_columns: [id]", Rig.FINEST);

    assertThat(report.terms().strategy().hash()).isEqualTo("native");
    assertThat(Rig.rows(report)).singleElement().asString().startsWith("MODIFIED 1");
  }

  @Test
  void valuesSwappedBetweenRowsAndDoubledRowsDoNotCancel() {
    rig.source("id int, v int", "1, 10", "1, 20", "1, 30", "1, 30", "2, 5", "3, 6");
    rig.target("id int, v int", "1, 10", "1, 20", "1, 40", "1, 40", "2, 6", "3, 5");

    ReconciliationReport report =
        rig.reconcile("key_columns: [id]", "bisection: {factor: 2, threshold: 5}");

    assertThat(report.terms().strategy().hash()).isEqualTo("native");
    assertThat(Rig.rows(report))
        .containsExactly("MODIFIED 1 x2 [v]", "MODIFIED 2 [v]", "MODIFIED 3 [v]");
  }

  @Test
  void equalBytesInTwoEncodingsAreNotEqualText() {
    PostgresProvider.Postgres utf8 = (PostgresProvider.Postgres) Engine.POSTGRES.createDatabase();
    rig.sql(
        Side.SOURCE,
        "CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' LOCALE_PROVIDER libc TEMPLATE template0");
    try (Rig mixed =
        new Rig(
            Connection.to(utf8), Connection.to(changed(utf8, "latin", utf8.password(), true)))) {
      mixed
          .source("id int, v text", "1, 'é'", "2, 'é'")
          .target("id int, v text", "1, 'é'", "2, 'Ã©'");

      assertThat(Rig.rows(mixed.reconcile("key_columns: [id]", Rig.FINEST)))
          .containsExactly("MODIFIED 2 [v]");
    }
  }

  @Test
  void aWrongPasswordIsNamedButNeitherShownNorRetried() {
    PostgresProvider.Postgres good = (PostgresProvider.Postgres) Engine.POSTGRES.createDatabase();
    Connection bad = Connection.to(changed(good, good.database(), Secret.of("hunter2"), true));
    try (Rig locked = new Rig(bad, bad)) {
      assertThat(locked.reconcile("error_handling: {retry_initial_delay: 1h}").error())
          .contains("cannot connect to " + good.host(), "password")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aServerWithoutTlsIsRefusedUnlessAllowed() {
    PostgresProvider.Postgres plain = (PostgresProvider.Postgres) Engine.POSTGRES.createDatabase();
    Connection strict = Connection.to(changed(plain, plain.database(), plain.password(), false));
    try (Rig refused = new Rig(strict, strict)) {
      assertThat(refused.reconcile().error()).contains("allow_insecure");
    }
  }

  @Test
  void sessionsThatTheServerEndedAreRetried() {
    rig.source("id int", "1").target("id int", "2");
    rig.reconcile();
    rig.sql(
        Side.SOURCE,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            + " WHERE datname = current_database() AND pid <> pg_backend_pid()");

    assertThat(
            Rig.rows(rig.reconcile("error_handling: {max_retries: 1, retry_initial_delay: 1ms}")))
        .containsExactly("MISSING_IN_TARGET 1", "MISSING_IN_SOURCE 2");
  }

  @Test
  void findsATableAsWrittenAndThenAsFolded() {
    rig.source("id int", "1").target("id int", "1");
    rig.sql(Side.TARGET, "CREATE TABLE \"Mixed.Case\" AS SELECT 1 AS id");

    ReconciliationReport report =
        rig.reconcile(
            "source: {connection: source, table: PUBLIC.T}",
            "target: {connection: target, table: 'Public.\"Mixed.Case\"'}");

    assertThat(report.status()).as("%s", report.error()).isEqualTo(Status.PASSED);
  }

  private static Database changed(
      PostgresProvider.Postgres server, String database, Secret password, boolean allowInsecure) {
    return new PostgresProvider.Postgres(
        server.host(),
        server.port(),
        database,
        server.username(),
        password,
        allowInsecure,
        Map.of());
  }
}
