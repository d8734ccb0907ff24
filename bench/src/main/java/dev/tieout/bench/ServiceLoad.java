package dev.tieout.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.testservers.TestDatabase;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Loads the services: many small runs, a million differing rows, a long ledger. */
record ServiceLoad(Workshop workshop) {
  private static final int RUNS = 500;
  private static final int CLIENTS = 20;
  private static final int ROWS = 1_000_000;
  private static final String TABLES =
      """
      CREATE TABLE big AS SELECT n AS id, n %% 997 AS amount, md5(n::text) AS note
        FROM generate_series(1, %d) n;
      CREATE TABLE big_copy AS SELECT id, amount + 1 AS amount, note FROM big;
      CREATE TABLE small AS SELECT * FROM big WHERE id <= 100;
      CREATE TABLE small_copy AS SELECT * FROM small WHERE id <> 7;
      ALTER TABLE big ADD PRIMARY KEY (id); ALTER TABLE big_copy ADD PRIMARY KEY (id); ANALYZE""";

  void run() throws Exception {
    try (Stack stack = stackOver(ROWS, 2);
        Connection audit = stack.connectToAuditDatabase()) {
      Api api = new Api(stack);
      List<String> processes = processIds(stack.data());
      smallRuns(api, audit);
      everyRowDiffers(api);
      checkEmpty(audit);
      new LongLedger(api, audit).measure();
      Workshop.check(processes.equals(processIds(stack.data())), "no process was restarted");
    }
  }

  /** Only the verifying of a long ledger, by services that have done nothing else. */
  void verify() throws Exception {
    try (Stack stack = stackOver(100, 1);
        Connection audit = stack.connectToAuditDatabase()) {
      Api api = new Api(stack);
      submit(api, "small");
      new LongLedger(api, audit).measureVerifying();
    }
  }

  private Stack stackOver(int rows, int workers) throws Exception {
    TestDatabase shop = workshop.postgres();
    shop.execute(TABLES.formatted(rows));
    String connection = new Invoices(shop).connection();
    return new Stack(workshop, Command.connections(connection, connection), workers);
  }

  private static void smallRuns(Api api, Connection audit) throws Exception {
    Callable<Double> client =
        () -> {
          long start = System.nanoTime();
          Workshop.check(
              submit(api, "small").at("/reconciliations/0/summary/missing_in_target").asInt() == 1,
              "each small run finds its row");
          return Workshop.secondsSince(start);
        };
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    long start = System.nanoTime();
    List<Future<Double>> ended = clients.invokeAll(Collections.nCopies(RUNS, client));
    double total = Workshop.secondsSince(start);
    clients.shutdown();
    List<Double> times = new ArrayList<>();
    for (Future<Double> time : ended) {
      times.add(time.get());
    }
    Collections.sort(times);
    for (String counted :
        List.of(
            "* FROM run",
            "* FROM ledger_entry",
            "DISTINCT run_id FROM ledger_entry",
            "* FROM event WHERE type LIKE '%mismatch%'")) {
      Workshop.check(count(audit, counted) == RUNS, "one for each run: " + counted);
    }
    checkEmpty(audit);
    Workshop.print(
        "%d runs from %d clients: %.1f s; median %.2f s, slowest %.2f s; none lost or doubled",
        RUNS, CLIENTS, total, times.get(RUNS / 2), times.get(RUNS - 1));
  }

  private static void everyRowDiffers(Api api) throws Exception {
    long start = System.nanoTime();
    JsonNode report = submit(api, "big");
    double verdict = Workshop.secondsSince(start);
    Workshop.check(
        report.at("/reconciliations/0/summary/modified").asInt() == ROWS, "every row differs");
    start = System.nanoTime();
    HttpRequest.Builder csv =
        api.request("/runs/" + report.get("run_id").asText() + "/rows?format=csv");
    try (Stream<String> lines = api.lines(csv)) {
      Workshop.check(lines.count() == ROWS + 1, "the ledger has every row");
    }
    Workshop.print(
        "%d differing rows: %.1f s; as CSV: %.1f s", ROWS, verdict, Workshop.secondsSince(start));
  }

  /** Submits twice under one key, as a client that retries would, and waits for the report. */
  private static JsonNode submit(Api api, String table) throws Exception {
    String suite =
        "{name: load, reconciliations: {pair: {key_columns: [id], source: {connection: source, table: %1$s}, target: {connection: target, table: %1$s_copy}}}}"
            .formatted(table);
    HttpRequest.Builder submit =
        api.request("/runs")
            .header("Idempotency-Key", UUID.randomUUID().toString())
            .POST(HttpRequest.BodyPublishers.ofString(suite));
    String runId = api.send(submit).get("run_id").asText();
    Workshop.check(
        api.send(submit).get("run_id").asText().equals(runId), "a repeat gives the same run");
    return api.get("/runs/" + runId + "?wait=5m");
  }

  private static void checkEmpty(Connection audit) throws Exception {
    // The last events may still be on their way to Kafka.
    Thread.sleep(1000);
    for (String table : List.of("queue", "comparison", "work", "page", "outbox")) {
      Workshop.check(count(audit, "* FROM " + table) == 0, table + " is empty");
    }
  }

  private static List<String> processIds(Path data) throws Exception {
    List<String> ids = new ArrayList<>();
    for (String name : List.of("gateway", "audit", "planner", "worker-1", "worker-2", "kafka")) {
      ids.add(Files.readString(data.resolve("pids/" + name + ".pid")));
    }
    return ids;
  }

  private static long count(Connection database, String rows) throws Exception {
    ResultSet result =
        database.createStatement().executeQuery("SELECT count(*) FROM (SELECT " + rows + ") r");
    result.next();
    return result.getLong(1);
  }
}
