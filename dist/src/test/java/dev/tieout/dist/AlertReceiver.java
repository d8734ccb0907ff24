package dev.tieout.dist;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/** A webhook on loopback. */
final class AlertReceiver implements AutoCloseable {
  static final String SECRET = "hush-0f3a";

  /** The next alert about this suite is answered with an error. */
  final AtomicReference<String> failOnceFor = new AtomicReference<>();

  private final List<JsonNode> taken = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);

  AlertReceiver() throws IOException {
    server.createContext("/" + SECRET, this::take);
    server.start();
  }

  /** Its part of the operator's file. */
  String setting() {
    return "notify: [{url: \"http://127.0.0.1:%s/%s\"}]\n"
        .formatted(server.getAddress().getPort(), SECRET);
  }

  List<JsonNode> about(String suite) {
    return taken.stream().filter(alert -> alert.get("suite").asText().equals(suite)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void take(HttpExchange exchange) throws IOException {
    JsonNode alert = Api.JSON.readTree(exchange.getRequestBody());
    if (alert.get("suite").asText().equals(failOnceFor.get())) {
      failOnceFor.set(null);
      exchange.sendResponseHeaders(500, -1);
    } else {
      taken.add(alert);
      exchange.sendResponseHeaders(200, -1);
    }
    exchange.close();
  }
}
