package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class InterruptionTest {
  private static final String SLEEPING =
      "pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";

  @Test
  @Timeout(120)
  void theQueriesOfAKilledRunEndToo(@TempDir Path folder) throws Exception {
    TestDatabase database = TestServers.postgres().createDatabase();
    Process tieout = startSleeping(database, new Session(folder));
    assertThat(tieout.isAlive()).isTrue();

    tieout.destroyForcibly().waitFor();

    while (Postgres.count(database, SLEEPING) > 0) {
      Thread.sleep(50);
    }
  }

  @Test
  @Timeout(120)
  void aSignalStopsTheQueriesAndRecordsTheRunAsCancelled(@TempDir Path folder) throws Exception {
    TestDatabase database = TestServers.postgres().createDatabase();
    Session session = new Session(folder);
    Process tieout = startSleeping(database, session);
    try {
      tieout.destroy();
      assertThat(tieout.waitFor()).isEqualTo(2);
    } finally {
      tieout.destroyForcibly();
    }
    assertThat(Postgres.count(database, SLEEPING)).isZero();
    assertThat(folder.resolve("output")).content().contains("CANCELLED");
    assertThat(session.withLedger("show", "latest", "-o", "json").report().status())
        .isEqualTo(Status.CANCELLED);
  }

  private static Process startSleeping(TestDatabase database, Session session) throws Exception {
    database.execute("CREATE VIEW slow AS SELECT 1 AS id FROM pg_sleep(600)");
    String suite =
        session.write(
            "suite.yaml",
            Postgres.suite(database)
                + "reconciliations: {slow: {source: {table: slow}, target: {table: slow}}}");
    Process tieout = session.start("run", suite);
    while (Postgres.count(database, SLEEPING) == 0 && tieout.isAlive()) {
      Thread.sleep(50);
    }
    return tieout;
  }
}
