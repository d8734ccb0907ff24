package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tieout.core.access.Queries;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.engines.runtime.Asker;
import dev.tieout.testservers.TestDatabase;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Locks, silent servers, and the queries of an attempt that was given up. */
@Timeout(120)
class StuckQueriesTest {
  private static final String TABLE = "CREATE TABLE t AS SELECT 1 AS id";

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aLockIsNamedWhileItLastsAndFailsTheRunAtItsLimit(Engine engine) throws Exception {
    TestDatabase source = Production.database(engine);
    source.execute(TABLE);
    try (Rig hasty = Production.oneRow(source, "lock_timeout: 1s");
        Rig patient = Production.oneRow(source, "")) {
      CompletableFuture<ReconciliationReport> run;
      try (java.sql.Connection holder = source.connect()) {
        holder
            .createStatement()
            .execute(engine.pick("BEGIN; LOCK TABLE t", "LOCK TABLES t WRITE", ""));
        run = Production.start(patient);

        assertThat(hasty.reconcile("reporting: {level: count_only}").error())
            .contains("waited 1s for a lock");
        assertThat(patient.waits.take()).contains("connection source waits for a lock");
      }
      assertThat(run.get().status()).isEqualTo(Status.PASSED);
    }
  }

  @Test
  void aLockThatComesAfterRowsIsWaitedForWithoutRepeatingThem() throws Exception {
    TestDatabase source = Production.database(Engine.POSTGRES);
    source.execute(
        "CREATE TABLE u AS SELECT generate_series(1, 5000) AS id",
        "CREATE VIEW t AS SELECT id, CASE WHEN id > 4000 THEN pg_advisory_xact_lock_shared(id / id) IS NULL END AS x FROM u");
    try (Rig rig = new Rig(Production.connection(source, ""), Production.connection(source, ""))) {
      CompletableFuture<ReconciliationReport> run;
      try (java.sql.Connection holder = source.connect()) {
        rig.afterPlanning =
            () ->
                assertThat(
                        catchThrowable(
                            () -> holder.createStatement().execute("SELECT pg_advisory_lock(1)")))
                    .isNull();
        run =
            Production.start(
                rig,
                "target: {connection: target, query: 'SELECT id, CASE WHEN id > 4000 THEN false END AS x FROM u'}",
                "error_handling: {max_retries: 0}");
        assertThat(rig.waits.take()).contains("waits for a lock");
      }
      assertThat(run.get().status()).isEqualTo(Status.PASSED);
      assertThat(run.get().source().count()).isEqualTo(5000);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aServerThatGoesSilentFailsTheQuery(Engine engine) throws Exception {
    TestDatabase real = Production.database(engine);
    real.execute(TABLE);
    try (SilentLink link = new SilentLink(real.host(), real.port());
        Rig rig =
            Production.oneRow(
                new TestDatabase(
                    "127.0.0.1",
                    link.port(),
                    real.name(),
                    real.user(),
                    real.password(),
                    real.jdbcUrl()),
                "")) {
      rig.afterPlanning = link::fallSilent;

      assertThat(rig.reconcile("error_handling: {query_timeout: 1s, max_retries: 0}").error())
          .contains("timed out");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aLaterAttemptEndsTheQueriesOfItsOwnWorkAndNoOthers(Engine engine) throws Exception {
    TestDatabase source = Production.database(engine);
    Reconciliation slow =
        Rig.definition(
            "",
            "source: {connection: source, query: 'SELECT 1 AS id "
                + engine.pick(
                    "FROM pg_sleep(100)", "FROM seq_1_to_2 WHERE SLEEP(seq * 100) = 0", "")
                + "'}");
    String sleepers =
        "SELECT count(*) FROM "
            + engine.pick(
                "pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()",
                "information_schema.PROCESSLIST WHERE STATE = 'User sleep' AND DB = DATABASE()",
                "");
    Cancellation end = new Cancellation();
    try (Rig rig = Production.oneRow(source, "")) {
      Function<String, CompletableFuture<Throwable>> attempt =
          work -> {
            Queries queries =
                rig.pools.askedBy(new Asker(work, reason -> {})).open(slow, slow.source(), end);
            return Production.inBackground(
                () ->
                    catchThrowable(
                        () -> queries.count(queries.describe(slow.source()).relation(), 5)));
          };
      CompletableFuture<Throwable> own = attempt.apply("run/0/1");
      CompletableFuture<Throwable> other = attempt.apply("run/0/1.0");
      Production.until(() -> source.value(sleepers).equals("2"));

      rig.pools.endEarlierQueries(new Asker("run/0/1", reason -> {}), slow, end);

      assertThat(own.get()).isInstanceOf(Failure.class);
      assertThat(other).isNotDone();
    } finally {
      end.cancel();
    }
  }
}
