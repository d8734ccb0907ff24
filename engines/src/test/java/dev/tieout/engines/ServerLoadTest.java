package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.Replication;
import dev.tieout.testservers.TestDatabase;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against servers of its own, since other tests' sessions would count. */
@Timeout(180)
class ServerLoadTest {
  private static final String TABLE = "CREATE TABLE t AS SELECT 1 AS id";
  private static final String LAG = "pace: {max_replica_lag: 1s}";
  private static final Map<Engine, Replication> SERVERS = new EnumMap<>(Engine.class);

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void pausesWhileOtherSessionsWork(Engine engine) throws Exception {
    TestDatabase source = servers(engine).primary().createDatabase();
    source.execute(TABLE);
    try (Rig rig = Production.oneRow(source, "pace: {max_active_sessions: 0}");
        java.sql.Connection busy = source.connect();
        Statement sleep = busy.createStatement()) {
      CompletableFuture<?> sleeping =
          Production.inBackground(
              () ->
                  catchThrowable(
                      () ->
                          sleep.execute(
                              engine.pick("SELECT pg_sleep(100)", "SELECT SLEEP(100)", ""))));
      String sleepers =
          engine.pick(
              "pg_stat_activity WHERE wait_event = 'PgSleep'",
              "information_schema.PROCESSLIST WHERE STATE = 'User sleep'",
              "");
      Production.until(() -> source.value("SELECT count(*) FROM " + sleepers).equals("1"));

      pausesUntil(
          rig, "1 other session is working, and pace.max_active_sessions is 0", sleep::cancel);
      sleeping.join();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void pausesWhileAStandbyDoesNotReplay(boolean readsPrimary) throws Exception {
    Both<TestDatabase> servers = replicated(Engine.POSTGRES);
    servers.target().execute("SELECT pg_wal_replay_pause()");
    servers.source().execute("CREATE TABLE later (id int)");
    Thread.sleep(1500); // the lag

    try (Rig rig = Production.oneRow(readsPrimary ? servers.source() : servers.target(), LAG)) {
      pausesUntil(
          rig,
          "a replica lags by",
          () -> servers.target().execute("SELECT pg_wal_replay_resume()"));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void pausesWhileAMariaDbReplicaHasStopped(boolean readsPrimary) throws Exception {
    Both<TestDatabase> servers = replicated(Engine.MARIADB);
    servers.target().execute("STOP SLAVE SQL_THREAD");

    try (Rig rig = Production.oneRow(readsPrimary ? servers.source() : servers.target(), LAG)) {
      pausesUntil(rig, "replication has stopped", () -> servers.target().execute("START SLAVE"));
    }
  }

  @Test
  void pausesWhileAMariaDbReplicaIsBehind() throws Exception {
    Both<TestDatabase> servers = replicated(Engine.MARIADB);
    servers.target().execute("STOP SLAVE; CHANGE MASTER TO MASTER_DELAY = 600; START SLAVE");
    servers.source().execute("CREATE TABLE later (id int)");
    Thread.sleep(2500); // the lag

    try (Rig rig = Production.oneRow(servers.source(), LAG)) {
      pausesUntil(
          rig,
          "a replica lags by",
          () ->
              servers
                  .target()
                  .execute("STOP SLAVE; CHANGE MASTER TO MASTER_DELAY = 0; START SLAVE"));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aReplicaThatHasNothingToDoIsNotBehind(Engine engine) throws Exception {
    Both<TestDatabase> servers = replicated(engine);
    Thread.sleep(1500); // longer than the limit
    for (Side side : Side.values()) {
      try (Rig rig = Production.oneRow(servers.on(side), LAG)) {
        assertThat(rig.reconcile().status()).isEqualTo(Status.PASSED);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aLimitThatTheUserCannotReadFails(Engine engine) {
    TestDatabase own = servers(engine).primary().createDatabase();
    own.execute(
        TABLE,
        engine.pick(
            "CREATE USER reader PASSWORD 'reader-pw'",
            "CREATE USER reader IDENTIFIED BY 'reader-pw'",
            ""),
        "GRANT SELECT ON t TO reader");
    TestDatabase source =
        new TestDatabase(own.host(), own.port(), own.name(), "reader", "reader-pw", own.jdbcUrl());

    for (String limit : List.of("max_active_sessions: 50", "max_replica_lag: 1h")) {
      try (Rig rig = Production.oneRow(source, "pace: {" + limit + "}")) {
        assertThat(rig.reconcile().error())
            .contains(
                limit.replaceFirst(":.*", " cannot be read"),
                engine.pick("pg_read_all_stats", "privilege", ""));
      }
    }
  }

  @Test
  void aLimitThatTheEngineCannotTellFails() {
    try (Rig rig =
        new Rig(Blocks.connection("duckdb: {}, " + LAG), Blocks.connection("duckdb: {}"))) {
      assertThat(rig.source("id int", "1").target("id int", "1").reconcile().error())
          .contains("max_replica_lag cannot be read");
    }
  }

  private static void pausesUntil(Rig rig, String reason, ThrowingCallable relief)
      throws Exception {
    CompletableFuture<ReconciliationReport> run = Production.start(rig);
    try {
      assertThat(rig.waits.poll(30, TimeUnit.SECONDS))
          .contains("connection source is paused", reason);
      assertThat(run).isNotDone();
    } finally {
      assertThat(catchThrowable(relief)).isNull();
    }
    assertThat(run.get().status()).isEqualTo(Status.PASSED);
  }

  /** A new table on the primary, and as the target on its replica. */
  private static Both<TestDatabase> replicated(Engine engine) throws InterruptedException {
    TestDatabase primary = servers(engine).primary().createDatabase();
    primary.execute(TABLE);
    TestDatabase replica = servers(engine).replica().databaseNamed().apply(primary.name());
    Production.until(() -> catchThrowable(() -> replica.value("SELECT id FROM t")) == null);
    return new Both<>(primary, replica);
  }

  private static Replication servers(Engine engine) {
    return SERVERS.computeIfAbsent(
        engine,
        any -> engine == Engine.POSTGRES ? Replication.ofPostgres() : Replication.ofMariaDb());
  }
}
