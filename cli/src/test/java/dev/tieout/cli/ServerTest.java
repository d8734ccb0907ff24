package dev.tieout.cli;

import static dev.tieout.cli.Session.DATABASES;
import static dev.tieout.cli.Session.DIFFERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.FakeGateway.Asked;
import dev.tieout.cli.Session.Outcome;
import dev.tieout.cli.gateway.Gateway;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client's side of {@code --server}. The end-to-end tests use the real gateway. */
class ServerTest {
  private static final String ACCEPTED = "{\"run_id\": \"r1\"}";
  private static final String RUNNING =
      "{\"format\": 1, \"run_id\": \"r1\", \"status\": \"running\", \"reconciliations\": []}";
  private static final String SUITE =
      """
      connections: {a: {postgres: {host: 127.0.0.1, database: d, username: u, password: hunter2}}}
      reconciliations:
        t: {source: {connection: a, table: "{{ table }}"}, target: {connection: b, table: t}}
      """;

  @TempDir Path folder;
  private Session session;
  private FakeGateway gateway;

  @BeforeEach
  void open() throws IOException {
    session = new Session(folder);
    session.environment.put("TIEOUT_TOKEN", "the-token\n");
    gateway = new FakeGateway();
  }

  @AfterEach
  void close() {
    gateway.close();
  }

  @Test
  void givesTheSameOutputThoughTheGatewayRestarts() {
    String report = session.run(DATABASES + DIFFERS, "-o", "json").out();
    gateway
        .then(503, "{}")
        .then(202, ACCEPTED)
        .then(200, RUNNING)
        .thenDiesAfter(report.substring(0, 500));
    gateway.then(200, report).thenDiesAfter("a,b\r\n1,").then(200, "a,b\r\n1,2\r\n");
    Outcome outcome = run(gateway.url(), "-o", "json", "--rows-out", session.path("rows.csv"));
    assertThat(outcome.exits(1).out()).isEqualTo(report);
    assertThat(folder.resolve("rows.csv")).hasContent("a,b\r\n1,2\r\n");
    assertThat(gateway.asked).extracting(Asked::authorization).containsOnly("Bearer the-token");
    assertThat(gateway.asked.get(0).idempotencyKey())
        .isNotNull()
        .isEqualTo(gateway.asked.get(1).idempotencyKey());
    assertThat(gateway.asked.get(0).body()).contains("orders").doesNotContain("hunter2");
  }

  @Test
  void aRefusedSuiteOrTokenExitsThree() {
    gateway.then(400, "{\"detail\": \"no connection b\"}").then(401, "{}");
    assertThat(run(gateway.url() + "/", "--no-drill").exits(3).err()).contains("no connection b");
    assertThat(gateway.asked.get(0).line()).isEqualTo("POST /api/v1/runs?drill=false");
    assertThat(run(gateway.url()).exits(3).err())
        .contains("TIEOUT_TOKEN")
        .doesNotContain("the-token");
    assertThat(run(gateway.url().replace("//", "//me:hunter2@")).exits(3).err())
        .doesNotContain("hunter2");
    session.environment.clear();
    assertThat(run(gateway.url()).exits(3).err()).contains("needs an access token");
  }

  @Test
  void aGatewayOutOfReachExitsTwo() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      assertThat(run("http://127.0.0.1:" + deaf.getLocalPort()).exits(2).err())
          .contains("cannot reach");
    }
  }

  @Test
  void losingAnAcceptedRunIsNoRefusal() {
    gateway.then(202, ACCEPTED).then(404, "{}");
    assertThat(run(gateway.url()).exits(2).err()).contains("tieout show r1 --server");
  }

  @Test
  void cancellingTellsTheGateway() throws IOException {
    gateway.then(200, RUNNING.replace("}", ", \"progress\": {}}")).then(200, "{}");
    gateway.then(200, RUNNING.replace("running", "cancelled"));
    Cancellation cancellation = new Cancellation();
    Gateway client = new Gateway(URI.create(gateway.url()), "t", cancellation);
    assertThat(client.await("r1", progress -> cancellation.cancel()).status())
        .isEqualTo(Status.CANCELLED);
    assertThat(gateway.asked.get(1).line()).isEqualTo("POST /api/v1/runs/r1/cancel");
  }

  @Test
  void readsTheServicesLedger() {
    gateway.then(200, "{\"entries\": [], \"next\": \"9\"}").then(200, "{\"entries\": []}");
    session.tieout("history", "--table", "a&b", "--server", gateway.url()).exits(0);
    assertThat(gateway.asked.get(1).line())
        .isEqualTo("GET /api/v1/ledger?table=a%26b&limit=50&cursor=9");
    gateway.then(200, "{\"intact\": false, \"damage\": {\"message\": \"entry 1 was edited\"}}");
    assertThat(session.tieout("ledger", "verify", "--server", gateway.url()).exits(1).out())
        .contains("edited");
  }

  @Test
  void diffRunsByTheKeyAndNumbersOfThePlannersSurvey() {
    String report = session.run(DATABASES + DIFFERS, "-o", "json").out();
    gateway.then(200, survey("\"key\": [\"id\"], \"numbers\": [{\"column\": \"amount\"}]"));
    gateway.then(202, ACCEPTED).then(200, report);

    assertThat(diff("--tolerance", "0.25").exits(1).err()).isEmpty();

    assertThat(gateway.asked.get(0).line()).isEqualTo("POST /api/v1/checks?survey=true");
    assertThat(gateway.asked).extracting(Asked::authorization).containsOnly("Bearer the-token");
    assertThat(gateway.asked.get(1).body())
        .containsSubsequence("key_columns", "id", "amount", "0.25");
  }

  @Test
  void diffAsksAgainWhereACommaIsPartOfAName() {
    String found = survey("\"key\": [\"a,b\"], \"numbers\": []").replace("amount", "a,b");
    gateway.then(200, found).then(200, found).then(400, "{}");

    diff("--key", "a,b").exits(3);

    assertThat(gateway.asked)
        .extracting(asked -> asked.body().contains("a,b"))
        .containsExactly(false, true, true);
  }

  @Test
  void diffCorrectsAColumnBeforeAnyRunIsSubmitted() {
    gateway.then(200, survey("\"key\": [], \"numbers\": []"));

    assertThat(diff("--columns", "amuont").exits(3).err())
        .contains("no column amuont", "--columns amount --server " + gateway.url());
    assertThat(gateway.asked).hasSize(1);
  }

  @Test
  void diffSubmitsNothingWithoutASurvey() {
    gateway
        .then(200, "{\"reconciliations\": [{\"error\": \"no planner answered\"}]}")
        .then(200, "{}");

    assertThat(diff().exits(2).err()).contains("no planner answered");
    assertThat(diff().exits(2).err()).contains("has no survey");
    assertThat(gateway.asked)
        .extracting(Asked::line)
        .containsOnly("POST /api/v1/checks?survey=true");
  }

  private static String survey(String found) {
    return
"""
{"reconciliations": [{"survey": {%s,
  "columns": {"source": ["id", "amount"], "target": ["id", "amount"]}}}]}
"""
        .formatted(found);
  }

  private Outcome diff(String... flags) {
    List<String> arguments = new ArrayList<>(List.of("diff", "a", "orders", "b", "orders"));
    arguments.addAll(List.of(flags));
    arguments.addAll(List.of("--server", gateway.url()));
    return session.tieout(arguments.toArray(String[]::new));
  }

  private Outcome run(String url, String... flags) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "run",
                session.write("remote.yaml", SUITE),
                "--var",
                "table=orders",
                "--server",
                url));
    arguments.addAll(List.of(flags));
    return session.tieout(arguments.toArray(String[]::new));
  }
}
