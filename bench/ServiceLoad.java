import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.PostgresServer;
import dev.tieout.localstack.ServerProcess;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Loads a {@code tieout up} of its own: many small runs, a million differing rows, a long ledger.
 * After {@code ./mvnw package}: {@code java -cp 'dist/target/tieout/lib/*' bench/ServiceLoad.java}
 */
public class ServiceLoad {
  private static final Path HOME = Path.of("dist/target/tieout").toAbsolutePath();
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
      ALTER TABLE big ADD PRIMARY KEY (id); ALTER TABLE big_copy ADD PRIMARY KEY (id); ANALYZE"""
          .formatted(ROWS);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final int port = Loopback.freePort();
  private final Path folder;
  private final Path data;

  ServiceLoad(Path folder) {
    this.folder = folder;
    this.data = folder.resolve("stack");
  }

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createTempDirectory("tieout-load-");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    Path embedded = HOME.resolve("servers/embedded-postgres.jar");
    PostgresServer shop = PostgresServer.in(folder.resolve("shop"), embedded, List.of());
    ServerProcess server = ServerProcess.start(shop, folder.resolve("shop.log"));
    try {
      server.awaitReady();
      try (Connection database = connect(shop.port(), shop.password())) {
        database.createStatement().execute(TABLES);
      }
      new ServiceLoad(folder).measure(shop);
    } finally {
      server.stop();
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private void measure(PostgresServer shop) throws Exception {
    String connection =
        "{postgres: {host: %s, port: %s, database: postgres, username: %s, password: '%s', allow_insecure: true}}"
            .formatted(Loopback.HOST, shop.port(), PostgresServer.USER, shop.password());
    Path connections = folder.resolve("connections.yaml");
    Files.writeString(connections, "connections: {a: %1$s, b: %1$s}".formatted(connection));
    List<String> up =
        List.of(
            HOME + "/bin/tieout",
            "up",
            "--connections=" + connections,
            "--data=" + data,
            "--port=" + port);
    Process stack = new ProcessBuilder(up).inheritIO().start();
    try {
      while (!isReady()) {
        check(stack.isAlive(), "the stack starts");
        Thread.sleep(500);
      }
      String auditPort = Files.readAllLines(data.resolve("postgres/data/postmaster.pid")).get(3);
      String password = Files.readString(data.resolve("postgres/password")).strip();
      try (Connection audit = connect(Integer.parseInt(auditPort), password)) {
        List<String> processes = processIds();
        smallRuns(audit);
        everyRowDiffers();
        checkEmpty(audit);
        history(audit);
        check(processes.equals(processIds()), "no process was restarted");
      }
    } finally {
      stack.destroy();
      stack.waitFor();
    }
  }

  private void smallRuns(Connection audit) throws Exception {
    Callable<Double> client =
        () -> {
          long start = System.nanoTime();
          check(
              run("small").at("/reconciliations/0/summary/missing_in_target").asInt() == 1,
              "each small run finds its row");
          return secondsSince(start);
        };
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    long start = System.nanoTime();
    List<Future<Double>> ended = clients.invokeAll(Collections.nCopies(RUNS, client));
    double total = secondsSince(start);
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
      check(count(audit, counted) == RUNS, "one for each run: " + counted);
    }
    checkEmpty(audit);
    System.out.printf(
        "%d runs from %d clients: %.1f s; median %.2f s, slowest %.2f s; none lost or doubled%n",
        RUNS, CLIENTS, total, times.get(RUNS / 2), times.get(RUNS - 1));
  }

  private void everyRowDiffers() throws Exception {
    long start = System.nanoTime();
    JsonNode report = run("big");
    double verdict = secondsSince(start);
    check(report.at("/reconciliations/0/summary/modified").asInt() == ROWS, "every row differs");
    start = System.nanoTime();
    HttpRequest csv =
        request("/runs/" + report.get("run_id").asText() + "/rows?format=csv").build();
    try (Stream<String> lines = http.send(csv, BodyHandlers.ofLines()).body()) {
      check(lines.count() == ROWS + 1, "the ledger has every row");
    }
    System.out.printf(
        "%d differing rows: %.1f s; as CSV: %.1f s%n", ROWS, verdict, secondsSince(start));
  }

  private void history(Connection audit) throws Exception {
    for (int entries : new int[] {10_000, 100_000}) {
      growLedger(audit, entries);
      List<Double> times = new ArrayList<>();
      for (int round = 0; round < 300; round++) {
        long start = System.nanoTime();
        check(get("/ledger?table=watched").get("entries").size() == 90, "the history is whole");
        times.add(secondsSince(start));
      }
      double median = times.stream().skip(100).sorted().toList().get(100);
      long start = System.nanoTime();
      JsonNode verified = get("/ledger/verify");
      check(
          verified.get("intact").asBoolean() && verified.get("entries").asInt() == entries,
          "the ledger verifies");
      System.out.printf(
          "%d entries: one table's history %.1f ms; verify %.1f s%n",
          entries, median * 1000, secondsSince(start));
    }
  }

  /** Chains copies of the first entry, under other tables. Ninety early ones are "watched". */
  private void growLedger(Connection audit, int entries) throws Exception {
    JsonNode verified = get("/ledger/verify");
    Head head = new Head(verified.get("entries").asLong(), verified.get("head").asText());
    ResultSet first =
        audit.createStatement().executeQuery("SELECT entry FROM ledger_entry WHERE sequence = 1");
    first.next();
    ObjectNode copy = Json.read(first.getString(1), ObjectNode.class);
    copy.set("findings", Json.MAPPER.valueToTree(new FindingsDigest().finish()));
    PreparedStatement lines =
        audit.prepareStatement("INSERT INTO ledger_entry VALUES (?, ?, 0, ?, ?, ?, ?, ?)");
    PreparedStatement tables = audit.prepareStatement("INSERT INTO ledger_table VALUES (?, ?)");
    for (long number = head.sequence() + 1; number <= entries; number++) {
      boolean watched = number > 1000 && number <= 10_000 && number % 100 == 0;
      copy.put("run_id", UUID.randomUUID().toString());
      copy.withObject("/report/source").put("table", watched ? "watched" : "table" + number % 1000);
      Entry entry = Json.MAPPER.treeToValue(copy, Entry.class);
      StoredEntry stored = StoredEntry.after(head, entry);
      head = stored.link().head();
      EntrySummary summary = EntrySummary.of(head, entry);
      add(
          lines,
          number,
          entry.runId(),
          entry.suite(),
          summary.reconciliation(),
          summary.status().label(),
          Timestamp.from(entry.startedAt()),
          stored.text());
      for (String name : summary.tableNames()) {
        add(tables, name, number);
      }
      if (number % 1000 == 0) {
        lines.executeBatch();
        tables.executeBatch();
      }
    }
    audit.createStatement().execute("ANALYZE");
  }

  /** Submits twice under one key, as a client that retries would, and waits for the report. */
  private JsonNode run(String table) throws Exception {
    String suite =
        "{name: load, reconciliations: {pair: {key_columns: [id], source: {connection: a, table: %1$s}, target: {connection: b, table: %1$s_copy}}}}"
            .formatted(table);
    HttpRequest.Builder submit =
        request("/runs")
            .header("Idempotency-Key", UUID.randomUUID().toString())
            .POST(HttpRequest.BodyPublishers.ofString(suite));
    String runId = send(submit).get("run_id").asText();
    check(send(submit).get("run_id").asText().equals(runId), "a repeat gives the same run");
    return get("/runs/" + runId + "?wait=5m");
  }

  private static void checkEmpty(Connection audit) throws Exception {
    // The last events may still be on their way to Kafka.
    Thread.sleep(1000);
    for (String table : List.of("queue", "comparison", "work", "page", "early_result", "outbox")) {
      check(count(audit, "* FROM " + table) == 0, table + " is empty");
    }
  }

  private List<String> processIds() throws Exception {
    List<String> ids = new ArrayList<>();
    for (String name : List.of("gateway", "audit", "planner", "worker-1", "worker-2", "kafka")) {
      ids.add(Files.readString(data.resolve("pids/" + name + ".pid")));
    }
    return ids;
  }

  private boolean isReady() throws Exception {
    try {
      HttpRequest probe = HttpRequest.newBuilder(address("/q/health/ready")).build();
      return http.send(probe, BodyHandlers.discarding()).statusCode() == 200;
    } catch (ConnectException notYet) {
      return false;
    }
  }

  private JsonNode get(String path) throws Exception {
    return send(request(path));
  }

  private JsonNode send(HttpRequest.Builder request) throws Exception {
    var answer = http.send(request.build(), BodyHandlers.ofString());
    check(answer.statusCode() < 300, "an answer other than " + answer.body());
    return Json.read(answer.body(), JsonNode.class);
  }

  private HttpRequest.Builder request(String path) throws Exception {
    return HttpRequest.newBuilder(address("/api/v1" + path))
        .header("Authorization", "Bearer " + Files.readString(data.resolve("token")).strip());
  }

  private URI address(String path) {
    return URI.create("http://" + Loopback.HOST + ":" + port + path);
  }

  private static Connection connect(int port, String password) throws Exception {
    String url = "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/postgres";
    return DriverManager.getConnection(url, PostgresServer.USER, password);
  }

  private static void add(PreparedStatement statement, Object... values) throws Exception {
    for (int index = 0; index < values.length; index++) {
      statement.setObject(index + 1, values[index]);
    }
    statement.addBatch();
  }

  private static long count(Connection database, String rows) throws Exception {
    ResultSet result =
        database.createStatement().executeQuery("SELECT count(*) FROM (SELECT " + rows + ") r");
    result.next();
    return result.getLong(1);
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  private static void check(boolean holds, String expectation) {
    if (!holds) {
      throw new IllegalStateException("expected: " + expectation);
    }
  }
}
