package dev.tieout.planner;

import static java.util.Objects.requireNonNullElseGet;

import dev.tieout.core.messages.Message;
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
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Posts alerts. It is the planner that does, since a webhook's URL is a secret of the operator's
 * file. The audit service asks again until it hears that an alert is settled.
 */
final class Webhooks implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(6);

  /** These say that the message is at fault, so it would only hold up those behind it. */
  private static final Set<Integer> FINAL_REFUSALS = Set.of(400, 413, 422);

  private volatile Map<String, Webhook> webhooks = Map.of();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Consumer<Message.Reply> answer;

  Webhooks(List<Receiver> receivers, Consumer<Message.Reply> answer) {
    this.answer = answer;
    replace(receivers);
  }

  /** A receiver that stays remembers what it was last sent. */
  void replace(List<Receiver> receivers) {
    Map<String, Webhook> listed = new HashMap<>();
    for (Receiver receiver : receivers) {
      Webhook webhook =
          requireNonNullElseGet(webhooks.get(receiver.id()), () -> new Webhook(receiver));
      webhook.name = "notify[" + listed.size() + "]";
      listed.put(receiver.id(), webhook);
    }
    webhooks = listed;
  }

  /** Returns at once. A request for a receiver that is busy is left to its next try. */
  void post(AlertRequest request) {
    Webhook webhook = webhooks.get(request.receiver());
    if (webhook == null) {
      Log.warnf("the alert %s is for a receiver that notify no longer lists", request.subject());
      answer.accept(deferred(request, Duration.ZERO));
    } else if (webhook.busy.compareAndSet(false, true)) {
      threads.execute(() -> deliver(webhook, request));
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  private void deliver(Webhook webhook, AlertRequest request) {
    Message.Reply reply;
    try {
      reply = webhook.deliver(request);
    } finally {
      webhook.busy.set(false);
    }
    answer.accept(reply);
  }

  private static Message.Reply deferred(AlertRequest request, Duration pause) {
    return new Message.AlertDeferred(request.receiver(), request.subject(), pause);
  }

  /** The header holds seconds or a date. Anything else asks for no pause. */
  private static Duration pauseAskedBy(HttpResponse<?> response) {
    String header = response.headers().firstValue("Retry-After").orElse("0").strip();
    try {
      Duration asked =
          header.matches("\\d{1,18}")
              ? Duration.ofSeconds(Long.parseLong(header))
              : Duration.between(
                  Instant.now(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
      return ObjectUtils.min(asked, LONGEST_PAUSE);
    } catch (DateTimeParseException e) {
      return Duration.ZERO;
    }
  }

  /** One receiver, which one thread uses at a time. */
  private static final class Webhook {
    private final AtomicBoolean busy = new AtomicBoolean();
    private final HttpClient http =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;
    private volatile String name = "";

    /** A receiver's alerts come one at a time, so only the last can be asked for again. */
    private @Nullable AlertSettled last;

    /** Requests may be on their way when the receiver asks for a pause. */
    private Instant notBefore = Instant.EPOCH;

    Webhook(Receiver receiver) {
      this.url = URI.create(receiver.url().reveal().strip());
    }

    Message.Reply deliver(AlertRequest request) {
      if (last != null && last.subject().equals(request.subject())) {
        return last;
      }
      if (Instant.now().isBefore(notBefore)) {
        return deferred(request, Duration.between(Instant.now(), notBefore));
      }
      try {
        HttpResponse<?> response = send(request.body());
        int status = response.statusCode();
        boolean accepted = status / 100 == 2;
        if (!accepted) {
          Log.warnf("%s answered %d to the alert %s", name, status, request.subject());
        }
        if (accepted || FINAL_REFUSALS.contains(status)) {
          last = new AlertSettled(request.receiver(), request.subject(), accepted);
          return last;
        }
        Duration pause = pauseAskedBy(response);
        notBefore = Instant.now().plus(pause);
        return deferred(request, pause);
      } catch (IOException | RuntimeException e) {
        // The message may quote the URL.
        Log.warnf(
            "%s did not get the alert %s: %s",
            name, request.subject(), e.getClass().getSimpleName());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return deferred(request, Duration.ZERO);
    }

    // The answer's body is left unread, as the timeout does not cover it.
    private HttpResponse<?> send(String body) throws IOException, InterruptedException {
      HttpRequest request =
          HttpRequest.newBuilder(url)
              .timeout(TIMEOUT)
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofString(body))
              .build();
      HttpResponse<InputStream> response =
          http.send(request, HttpResponse.BodyHandlers.ofInputStream());
      response.body().close();
      return response;
    }
  }
}
