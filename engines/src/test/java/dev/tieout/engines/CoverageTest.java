package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.engines.jdbc.JdbcProvider;
import dev.tieout.engines.mariadb.MariaDbProvider;
import dev.tieout.engines.postgres.PostgresProvider;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServer;
import dev.tieout.testservers.TestServers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever keeps rows or columns from a comparison fails it, or shows in its coverage. */
class CoverageTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();
  private static final String KEY = "key_columns: [id]";
  private static final String COLUMNS = "id int, secret varchar(9), n int";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      table: t||id secret n||ALL
      table: t, exclude_columns: [secret]||id n|secret|ALL
      table: t, columns: [n]||id n|secret|ALL
      table: t, where: id > 0||id secret n||FILTERED
      query: SELECT id FROM t||id||FILTERED
      table: t|cutoff: {column: n}|id secret n||FILTERED
      table: t|mode: row_count||id secret n|ALL
      table: t|mode: parity|id secret n||ALL
      """)
  void saysWhichColumnsAndRowsWereCompared(
      String dataset, String setting, String columns, String leftOut, Coverage.Rows rows) {
    Rig rig = RIGS.any().source(COLUMNS, "1, 'a', 1").target(COLUMNS, "1, 'a', 1");

    ReconciliationReport report =
        rig.reconcile(
            KEY,
            side(Side.SOURCE, dataset),
            side(Side.TARGET, dataset),
            setting == null ? "" : setting);

    assertThat(report.terms().coverage())
        .isEqualTo(
            new Coverage(
                words(columns), new Coverage.LeftOut(words(leftOut), words(leftOut), false), rows));
  }

  @Test
  void totalsCoverTheirGroupsAndMeasures() {
    Rig rig = RIGS.any().source(COLUMNS, "1, 'a', 1").target(COLUMNS, "1, 'a', 1");

    assertThat(
            rig.reconcile(
                    "mode: aggregate",
                    "aggregate: {group_columns: [n], measures: [{column: id, function: SUM}]}")
                .terms()
                .coverage()
                .columns())
        .containsExactly("id", "n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table: t", "table: seen", "table: listed", "query: SELECT * FROM t"})
  void aRowPolicyFailsUnlessItIsAllowed(String dataset) {
    String setUp =
        """
        CREATE TABLE t (id int); INSERT INTO t VALUES (1), (2); CREATE TABLE copy AS SELECT 1 AS id;
        ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON t USING (id = 1);
        CREATE VIEW seen AS TABLE t; ALTER VIEW seen OWNER TO @; GRANT SELECT ON t, copy TO @;
        CREATE FUNCTION list() RETURNS SETOF t LANGUAGE plpgsql AS 'BEGIN RETURN QUERY TABLE t; END';
        CREATE VIEW listed AS SELECT * FROM list(); GRANT SELECT ON listed TO @""";
    Database tenant = limitedUser(Engine.POSTGRES, setUp);
    String[] lines = {
      KEY, side(Side.SOURCE, dataset), side(Side.TARGET, "table: copy"), Rig.FINEST
    };

    try (Rig rig = new Rig(Connection.to(tenant), Connection.to(tenant))) {
      assertThat(rig.reconcile(lines).error()).contains("row-level security", "allow_row_security");
    }
    Connection allowed =
        new Connection(
            tenant, null, 8, false, false, false, true, true, null, Duration.ofMinutes(1));
    try (Rig rig = new Rig(allowed, allowed)) {
      ReconciliationReport report = rig.reconcile(lines);
      assertThat(report.status()).isEqualTo(Status.PASSED);
      assertThat(report.terms().coverage().rows()).isEqualTo(Coverage.Rows.FILTERED);
      assertThat(
              rig.reconcile(
                      side(Side.SOURCE, "table: copy"),
                      side(Side.TARGET, "table: t, where: id = 1"))
                  .status())
          .isEqualTo(Status.PASSED);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aColumnThatIsLeftOutNeedsNoPrivilege(Engine engine) {
    Database narrow =
        limitedUser(
            engine,
            "CREATE TABLE t ("
                + COLUMNS
                + ", PRIMARY KEY (id)); INSERT INTO t SELECT i, 'a', 1 FROM "
                + engine.series(99)
                + "; GRANT SELECT (id, n) ON t TO @");
    try (Rig rig = new Rig(Connection.to(narrow), Connection.to(Engine.DUCKDB.createDatabase()))) {
      rig.target("id int, n int")
          .sql(Side.TARGET, "INSERT INTO t SELECT i, 1 + i // 99 FROM " + Engine.DUCKDB.series(99));

      assertThat(rig.reconcile(KEY).error()).contains("permission denied", "exclude_columns");
      assertThat(
              rig.reconcile(KEY, side(Side.SOURCE, "table: t, exclude_columns: ['_load*']"))
                  .error())
          .contains("permission denied");
      ReconciliationReport report =
          rig.everyWay(KEY, side(Side.SOURCE, "table: t, exclude_columns: [secret]"));
      assertThat(Rig.rows(report)).containsExactly("MODIFIED 99 [n]");
      assertThat(report.warnings()).isEmpty();
      assertThat(report.terms().coverage().leftOut())
          .isEqualTo(new Coverage.LeftOut(List.of("secret"), List.of(), engine == Engine.MARIADB));
      assertThat(rig.reconcile("mode: row_count").status()).isEqualTo(Status.PASSED);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void oneTableFailsAgainstItselfHoweverItIsReached(Engine engine) {
    TestDatabase db = server(engine).createDatabase();
    db.execute(
        "CREATE TABLE t (id int, a int, b int); INSERT INTO t VALUES (1, 2, 2); CREATE TABLE u AS SELECT * FROM t; CREATE VIEW v AS SELECT id, a AS c, b FROM t");
    String qualified = engine == Engine.POSTGRES ? "public.T" : db.name() + ".t";
    Database elsewhere =
        new JdbcProvider.Jdbc(
            Secret.of(db.jdbcUrl().replace("127.0.0.1", "localhost")),
            db.user(),
            Secret.of(db.password()),
            Map.of());
    try (Rig rig = new Rig(Connection.to(block(engine, db, db.user())), Connection.to(elsewhere))) {
      assertThat(rig.reconcile(side(Side.TARGET, "table: " + qualified)).error())
          .contains("same table");
      assertThat(rig.reconcile("mode: row_count").error()).contains("same table");
      for (String same : List.of("table: v", "query: select * from t x")) {
        assertThat(rig.reconcile(side(Side.TARGET, same)).error()).contains("same table");
      }
      assertThat(rig.reconcile("mode: row_count", side(Side.TARGET, "table: v")).error())
          .contains("same table");
      assertThat(
              rig.reconcile(side(Side.TARGET, "query: 'SELECT id, b AS a, a AS b FROM t'"))
                  .status())
          .isEqualTo(Status.PASSED);
      assertThat(
              rig.reconcile(
                      side(Side.SOURCE, "query: SELECT id FROM t"),
                      side(Side.TARGET, "query: SELECT  id FROM t;"))
                  .error())
          .contains("same table");

      assertThat(rig.reconcile(side(Side.TARGET, "table: u")).status()).isEqualTo(Status.PASSED);
      assertThat(
              rig.reconcile(
                      KEY,
                      side(Side.SOURCE, "table: t, columns: [a]"),
                      side(Side.TARGET, "table: t, columns: [b]"))
                  .status())
          .isEqualTo(Status.PASSED);
    }
  }

  @Test
  void aDuckDbTableIsItselfInAnyCaseAndUnderItsSchema() {
    Rig rig = RIGS.any().source("id int");

    assertThat(rig.reconcile("target: {connection: source, table: MAIN.T}").error())
        .contains("same table");
  }

  @ParameterizedTest
  @EnumSource
  void columnsThatChangeAfterPlanningFailTheRun(Engine engine) {
    String widen = engine == Engine.MARIADB ? "MODIFY n decimal(9,4)" : "ALTER n TYPE decimal(9,4)";
    try (Rig rig = new Rig(Engine.DUCKDB, engine)) {
      for (String change : List.of("ADD extra int", widen + "; UPDATE t SET n = 1.0001")) {
        for (String method : List.of("hash_algorithm: auto", "hash_algorithm: md5")) {
          rig.source("id int, n decimal(9,2)", "1, 1").target("id int, n decimal(9,2)", "1, 1");
          rig.afterPlanning = () -> rig.sql(Side.TARGET, "ALTER TABLE t " + change);

          assertThat(rig.reconcile(KEY, method).error()).contains("the target's columns changed");
        }
      }
    }
  }

  @Test
  void aWorkerWhoseConnectionLeadsElsewhereFailsTheRun() {
    Connection source = Connection.to(Engine.POSTGRES.createDatabase());
    try (Rig planner = new Rig(source, Connection.to(Engine.POSTGRES.createDatabase()));
        Rig worker = new Rig(source, Connection.to(Engine.POSTGRES.createDatabase()))) {
      planner.source("id int", "1").target("id int");
      worker.target("id int", "1");
      planner.workers = worker.pools;

      assertThat(planner.reconcile(KEY).error())
          .contains("connection target", "was planned on", "same connections");
    }
  }

  /** A new database, as a new user to whom the script grants something. It calls the user @. */
  private static Database limitedUser(Engine engine, String script) {
    TestDatabase db = server(engine).createDatabase();
    String user = "user_of_" + db.name();
    db.execute(
        "CREATE USER "
            + user
            + engine.pick(" PASSWORD '", " IDENTIFIED BY '", "")
            + db.password()
            + "'",
        script.replace("@", user));
    return block(engine, db, user);
  }

  private static Database block(Engine engine, TestDatabase db, String user) {
    Secret password = Secret.of(db.password());
    return engine == Engine.POSTGRES
        ? new PostgresProvider.Postgres(
            db.host(), db.port(), db.name(), user, password, true, Map.of())
        : new MariaDbProvider.MariaDb(
            new MariaDbProvider.MySqlServer(
                db.host(), db.port(), db.name(), user, password, true, Map.of()));
  }

  private static TestServer server(Engine engine) {
    return engine == Engine.POSTGRES ? TestServers.postgres() : TestServers.mariaDb();
  }

  private static String side(Side side, String dataset) {
    return side + ": {connection: " + side + ", " + dataset + "}";
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : List.of(text.split(" "));
  }
}
