package dev.tieout.cli;

import static dev.tieout.cli.Session.DATABASES;
import static dev.tieout.cli.Session.SAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LiveTableTest {
  /** The copy replays the log one second late, however busy the machine is, and garbles one row. */
  private static final String TABLES =
      """
      CREATE TABLE orders (id int PRIMARY KEY, amount int);
      CREATE TABLE log (n serial, id int, amount int, written timestamptz DEFAULT clock_timestamp());
      INSERT INTO orders SELECT i, 0 FROM generate_series(1, 2000) i;
      INSERT INTO log (id, amount, written) SELECT id, amount, '-infinity' FROM orders;
      CREATE VIEW copy AS SELECT id, CASE id WHEN 1500 THEN -1 ELSE amount END AS amount FROM (
        SELECT DISTINCT ON (id) id, amount FROM log WHERE written < now() - interval '1 second'
        ORDER BY id, n DESC) latest
      WHERE amount IS NOT NULL;
      """;

  private static final String WRITE =
      """
      WITH updated AS (UPDATE orders SET amount = amount + 1 WHERE id IN (1, 2 + %1$s %% 997) RETURNING *),
        inserted AS (INSERT INTO orders VALUES (3000 + %1$s, 0) RETURNING *),
        deleted AS (DELETE FROM orders WHERE id = 1600 + %1$s AND id < 2000 RETURNING id, NULL::int)
      INSERT INTO log (id, amount) TABLE updated UNION ALL TABLE inserted UNION ALL TABLE deleted
      """;

  @TempDir Path folder;

  @Test
  void aLaggingCopyRaisesNoFalseAlarmAndThePlantedFaultIsFound() throws Exception {
    TestDatabase database = TestServers.postgres().createDatabase();
    database.execute(TABLES);
    AtomicBoolean writing = new AtomicBoolean(true);
    FutureTask<Integer> writer = new FutureTask<>(() -> write(database, writing));
    new Thread(writer).start();
    Session session = new Session(folder);
    String suite =
        Postgres.suite(database)
            + """
              confirm: {after: 1500ms, attempts: 2}
            reconciliations:
              faulty: {source: {table: orders}, target: {table: copy}}
              sound: {source: {table: orders, where: id <> 1500}, target: {table: copy, where: id <> 1500}}
            """;
    RunReport run;
    try {
      run =
          session
              .run(suite, "-o", "json", "--rows-out", session.path("rows.csv"))
              .exits(1)
              .report();
    } finally {
      writing.set(false);
    }

    assertThat(writer.get()).isPositive();
    ReconciliationReport faulty = run.reconciliations().get(0);
    assertThat(faulty.rows().summary().differences()).isOne();
    assertThat(faulty.rows().summary().caughtUp()).isPositive();
    assertThat(run.reconciliations().get(1).status()).isIn(Status.PASSED, Status.WITHIN_THRESHOLD);
    assertThat(Files.readAllLines(folder.resolve("rows.csv")))
        .hasSize(2)
        .endsWith("faulty,hash,MODIFIED,1,1500,amount,,");
  }

  @Test
  void anotherTableRunsDuringTheWaitAndAcceptedRowsReachTheLedger() throws Exception {
    Session session = new Session(folder);
    String waits =
        """
          waits:
            source: {table: t}
            target: {table: t}
            confirm: {after: 1s, attempts: 1}
            accept: [{key: {id: 2}, columns: [n], reason: "=FIN-12"}]
        """;
    String table = session.run(DATABASES + waits + SAME, "--concurrency", "1").exits(1).out();

    assertThat(Files.readAllLines(folder.resolve("ledger/entries.jsonl")).get(0))
        .contains("\"name\":\"same\"");
    assertThat(table).contains("1 accepted difference", "accepted: =FIN-12");
    session.withLedger("show", "latest", "--rows-out", session.path("rows.csv"));
    assertThat(Files.readAllLines(folder.resolve("rows.csv")))
        .containsExactly(
            "reconciliation,layer,kind,count,key.id,columns,source,target,accepted",
            "waits,hash,MODIFIED,1,2,n,,,'=FIN-12",
            "waits,hash,MISSING_IN_TARGET,1,3,,,,",
            "waits,hash,MISSING_IN_SOURCE,1,4,,,,");
  }

  private static int write(TestDatabase database, AtomicBoolean writing) throws Exception {
    int writes = 0;
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      while (writing.get()) {
        statement.execute(WRITE.formatted(writes++));
        Thread.sleep(20);
      }
    }
    return writes;
  }
}
