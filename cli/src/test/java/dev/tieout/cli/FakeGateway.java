package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives scripted answers on loopback, and keeps what it was asked. */
final class FakeGateway implements AutoCloseable {
  record Asked(String line, String authorization, String idempotencyKey, String body) {}

  private record Answer(int status, String body, boolean cutShort) {}

  final List<Asked> asked = new CopyOnWriteArrayList<>();
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  FakeGateway() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  FakeGateway then(int status, String body) {
    answers.add(new Answer(status, body, false));
    return this;
  }

  /** Drops the connection in the middle of an answer, as a killed gateway does. */
  FakeGateway thenDiesAfter(String start) {
    answers.add(new Answer(200, start, true));
    return this;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    asked.add(
        new Asked(
            exchange.getRequestMethod() + " " + exchange.getRequestURI(),
            exchange.getRequestHeaders().getFirst("Authorization"),
            exchange.getRequestHeaders().getFirst("Idempotency-Key"),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    Answer answer = answers.isEmpty() ? new Answer(500, "{}", false) : answers.remove();
    exchange.sendResponseHeaders(answer.status(), 0);
    exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
    exchange.getResponseBody().flush();
    if (answer.cutShort()) {
      throw new IOException("killed");
    }
    exchange.close();
  }
}
