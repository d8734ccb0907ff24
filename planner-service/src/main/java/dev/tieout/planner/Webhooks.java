package dev.tieout.planner;

import dev.tieout.core.messages.Message.AlertRequest;
import dev.tieout.core.messages.Message.AlertSettled;
import dev.tieout.core.suite.Receiver;
import io.quarkus.logging.Log;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Posts alerts. It is the planner that does, since a webhook's URL is a secret of the operator's
 * file. The audit service asks again until it hears that an alert is settled.
 */
final class Webhooks implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** These say that the message is at fault, so it would only hold up those behind it. */
  private static final Set<Integer> FINAL_REFUSALS = Set.of(400, 413, 422);

  private final Map<String, Webhook> webhooks = new HashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Consumer<AlertSettled> answer;

  Webhooks(List<Receiver> receivers, Consumer<AlertSettled> answer) {
    this.answer = answer;
    for (Receiver receiver : receivers) {
      webhooks.put(receiver.id(), new Webhook("notify[" + webhooks.size() + "]", receiver));
    }
  }

  /** Returns at once. A request for a receiver that is busy is left to its next try. */
  void post(AlertRequest request) {
    Webhook webhook = webhooks.get(request.receiver());
    if (webhook == null) {
      Log.warnf("the alert %s is for a receiver that notify no longer lists", request.subject());
    } else if (webhook.busy.compareAndSet(false, true)) {
      threads.execute(() -> deliver(webhook, request));
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  private void deliver(Webhook webhook, AlertRequest request) {
    AlertSettled settled;
    try {
      settled = webhook.settle(request);
    } finally {
      webhook.busy.set(false);
    }
    if (settled != null) {
      answer.accept(settled);
    }
  }

  /** One receiver, which one thread uses at a time. */
  private static final class Webhook {
    private final AtomicBoolean busy = new AtomicBoolean();
    private final HttpClient http =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String name;
    private final URI url;

    /** A receiver's alerts come one at a time, so only the last can be asked for again. */
    private @Nullable AlertSettled last;

    Webhook(String name, Receiver receiver) {
      this.name = name;
      this.url = URI.create(receiver.url().reveal().strip());
    }

    @Nullable AlertSettled settle(AlertRequest request) {
      if (last != null && last.subject().equals(request.subject())) {
        return last;
      }
      try {
        int status = send(request.body());
        boolean accepted = status / 100 == 2;
        if (!accepted) {
          Log.warnf("%s answered %d to the alert %s", name, status, request.subject());
        }
        if (accepted || FINAL_REFUSALS.contains(status)) {
          last = new AlertSettled(request.receiver(), request.subject(), accepted);
          return last;
        }
      } catch (IOException | RuntimeException e) {
        // The message may quote the URL.
        Log.warnf(
            "%s did not get the alert %s: %s",
            name, request.subject(), e.getClass().getSimpleName());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return null;
    }

    // The answer's body is left unread, as the timeout does not cover it.
    private int send(String body) throws IOException, InterruptedException {
      HttpRequest request =
          HttpRequest.newBuilder(url)
              .timeout(TIMEOUT)
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofString(body))
              .build();
      HttpResponse<InputStream> response =
          http.send(request, HttpResponse.BodyHandlers.ofInputStream());
      response.body().close();
      return response.statusCode();
    }
  }
}
