package dev.tieout.cli.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DatabindException;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to a gateway, again and again while it or the audit service restarts. Every
 * request is safe to repeat. It uses the older HTTP client, which starts several times faster.
 */
final class Transport {
  private static final Set<Integer> BUSY = Set.of(429, 502, 503, 504);
  private static final Duration PAUSE = Duration.ofMillis(500);
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** An address that has never answered is more likely wrong than restarting. */
  private static final Duration PATIENCE_WITH_SILENCE = Duration.ofSeconds(2);

  private static final int LONGEST_PROBLEM = 1 << 20;

  private record Problem(@Nullable String title, @Nullable String detail) {}

  private final URI server;
  private final String token;
  private final Cancellation cancellation;
  private volatile boolean reached;

  Transport(URI server, String token, Cancellation cancellation) {
    this.server = server;
    this.token = token;
    this.cancellation = cancellation;
  }

  <T> T json(Request request, Class<T> type, Duration timeout) throws IOException {
    return send(request, timeout, body -> Json.MAPPER.readValue(body, type));
  }

  <T> T send(Request request, Duration timeout, IOFunction<InputStream, T> reader)
      throws IOException {
    long firstFailure = 0;
    for (int attempt = 0; ; attempt++) {
      GatewayException failure;
      try {
        HttpURLConnection connection = open(request, timeout);
        int status = connection.getResponseCode();
        if (status / 100 == 2) {
          return read(connection, reader);
        }
        failure = new GatewayException(status, explain(status, connection));
        if (!BUSY.contains(status)) {
          throw failure;
        }
      } catch (GatewayException | FileSystemException e) {
        throw e;
      } catch (IOException e) {
        failure =
            new GatewayException(0, "cannot reach the gateway at " + server + ": " + cause(e));
      }
      firstFailure = attempt == 0 ? System.nanoTime() : firstFailure;
      boolean patient = reached && !cancellation.isCancelled();
      if (System.nanoTime() - firstFailure
          > (patient ? PATIENCE : PATIENCE_WITH_SILENCE).toNanos()) {
        throw failure;
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  private HttpURLConnection open(Request request, Duration timeout) throws IOException {
    URI address = URI.create(server + "/api/v1" + request.route());
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
    connection.setReadTimeout((int) timeout.toMillis());
    // The token goes only where the user sent it.
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Authorization", "Bearer " + token);
    request.headers().forEach(connection::setRequestProperty);
    if (request.body() != null) {
      connection.setRequestMethod("POST");
      connection.setDoOutput(true);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(request.body().getBytes(UTF_8));
      }
    }
    if (connection.getResponseCode() < 0) {
      throw new GatewayException(0, server + " does not speak HTTP");
    }
    reached = true;
    return connection;
  }

  private <T> T read(HttpURLConnection connection, IOFunction<InputStream, T> reader)
      throws IOException {
    GatewayException foreign =
        new GatewayException(0, "the answer from " + server + " is not that of a tieout gateway");
    if (String.valueOf(connection.getContentType()).startsWith("text/html")) {
      throw foreign;
    }
    try (InputStream body = connection.getInputStream()) {
      return reader.apply(body);
    } catch (DatabindException e) {
      if (e.getCause() instanceof IOException cutShort) {
        throw cutShort;
      }
      throw foreign;
    }
  }

  private String explain(int status, HttpURLConnection connection) {
    if (status == 401) {
      return "the gateway at " + server + " does not accept the token in TIEOUT_TOKEN";
    }
    String detail = detail(connection);
    if (status == 400 && detail != null) {
      return detail;
    }
    return "the gateway at "
        + server
        + " answered "
        + status
        + (detail == null ? "" : ": " + detail);
  }

  private static @Nullable String detail(HttpURLConnection connection) {
    try (InputStream body = connection.getErrorStream()) {
      if (body == null) {
        return null;
      }
      Problem problem = Json.MAPPER.readValue(body.readNBytes(LONGEST_PROBLEM), Problem.class);
      return problem.detail() == null ? problem.title() : problem.detail();
    } catch (IOException notAProblemDocument) {
      return null;
    }
  }

  private static String cause(IOException failure) {
    if (failure instanceof UnknownHostException) {
      return "no such host";
    }
    if (failure instanceof ConnectException) {
      return "nothing answers there";
    }
    String message = String.valueOf(failure.getMessage());
    return failure instanceof SSLHandshakeException ? "TLS failed: " + message : message;
  }
}
