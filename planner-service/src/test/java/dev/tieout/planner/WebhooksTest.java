package dev.tieout.planner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Message.AlertRequest;
import dev.tieout.core.messages.Message.AlertSettled;
import dev.tieout.core.suite.Receiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WebhooksTest {
  private final List<HttpServer> servers = new ArrayList<>();
  private final List<String> posted = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Message.Reply> answers = new LinkedBlockingQueue<>();

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  @Test
  void anAlertIsPostedUntilItIsTakenAndThenNoMore() throws Exception {
    Receiver flaky = receiver(() -> posted.size() < 3 ? 503 : 204);
    try (Webhooks webhooks = new Webhooks(List.of(flaky), answers::add)) {
      assertThat(askUntilSettled(webhooks, flaky).accepted()).isTrue();
      assertThat(askUntilSettled(webhooks, flaky).accepted()).isTrue();
    }
    assertThat(posted).containsExactly("é", "é", "é");
  }

  @Test
  void aMessageThatIsAtFaultIsGivenUp() throws Exception {
    Receiver strict = receiver(() -> 400);
    try (Webhooks webhooks = new Webhooks(List.of(strict), answers::add)) {
      assertThat(askUntilSettled(webhooks, strict).accepted()).isFalse();
    }
    assertThat(posted).hasSize(1);
  }

  @Test
  void aReceiverThatAsksForAPauseGetsIt() throws Exception {
    Receiver busy = receiver(() -> 429);
    try (Webhooks webhooks = new Webhooks(List.of(busy), answers::add)) {
      for (int tries = 0; tries < 2; tries++) {
        webhooks.post(new AlertRequest(busy.id(), "run", "é"));
        assertThat(((Message.AlertDeferred) answers.take()).pause())
            .isBetween(Duration.ofMinutes(9), Duration.ofMinutes(10));
      }
    }
    assertThat(posted).hasSize(1);
  }

  @Test
  void aSilentReceiverHoldsUpNoOther() throws Exception {
    CompletableFuture<Integer> never = new CompletableFuture<>();
    Receiver silent = receiver(never::join);
    Receiver quick = receiver(() -> 200);
    try (Webhooks webhooks = new Webhooks(List.of(silent, quick), answers::add)) {
      webhooks.post(new AlertRequest(silent.id(), "run", "é"));
      assertThat(askUntilSettled(webhooks, quick).receiver()).isEqualTo(quick.id());
    } finally {
      never.complete(500);
    }
  }

  private AlertSettled askUntilSettled(Webhooks webhooks, Receiver receiver) throws Exception {
    while (true) {
      webhooks.post(new AlertRequest(receiver.id(), "run", "é"));
      if (answers.poll(20, TimeUnit.MILLISECONDS) instanceof AlertSettled settled) {
        return settled;
      }
    }
  }

  private Receiver receiver(IntSupplier status) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/hook",
        exchange -> {
          posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          int answer = status.getAsInt();
          if (answer == 429) {
            exchange.getResponseHeaders().add("Retry-After", "600");
          }
          exchange.sendResponseHeaders(answer, -1);
          exchange.close();
        });
    server.start();
    servers.add(server);
    String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    return new Receiver(Secret.of(url), Receiver.Format.JSON, List.of(), Map.of());
  }
}
