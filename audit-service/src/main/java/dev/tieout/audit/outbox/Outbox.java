package dev.tieout.audit.outbox;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Signals;
import dev.tieout.backend.Publisher;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Topic;
import io.quarkus.logging.Log;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Letters that are published if, and only if, the transaction that wrote them commits. A topic that
 * fails is left alone for a while, and holds up no other.
 */
@Singleton
public class Outbox {
  private static final int BATCH = 32;
  private static final Duration PAUSE = Duration.ofSeconds(5);

  /** A letter that Kafka is not yet known to have. */
  record Pending(long id, String topic, String key, @Nullable Integer partition, String body) {
    Letter letter() {
      return new Letter(Topic.valueOf(topic), key, partition, body);
    }
  }

  /** A letter between the services that Kafka will not take, however often it is asked. */
  public record Refused(Letter letter, String reason) {}

  /** What one relay leaves to do. */
  public record Relayed(boolean more, List<Refused> refused) {}

  @Inject Publisher publisher;

  private final Map<String, Instant> pausedUntil = new ConcurrentHashMap<>();

  public static void add(Message message) {
    add(Letter.of(message));
  }

  public static void add(Letter letter) {
    change(
        "insert into outbox (topic, record_key, record_partition, body) values (?1, ?2, nullif(?3, -1), ?4)",
        letter.topic().name(),
        letter.key(),
        requireNonNullElse(letter.partition(), -1),
        letter.body());
    Signals.raise(Signals.WORK);
  }

  /** Publishes the oldest letters. */
  @Transactional
  public Relayed relay() {
    Lock.RELAY.take();
    pausedUntil.values().removeIf(Instant.now()::isAfter);
    List<Pending> batch =
        sql(
                Pending.class,
                "select id, topic, record_key, record_partition, body from outbox where topic <> all (?1) order by id",
                (Object) pausedUntil.keySet().toArray(String[]::new))
            .setMaxResults(BATCH)
            .list();
    List<Long> done = new ArrayList<>();
    List<Refused> refused = new ArrayList<>();
    post(batch)
        .forEach(
            (pending, outcome) -> {
              Throwable failure = outcome.handle((stored, thrown) -> thrown).join();
              Topic topic = pending.letter().topic();
              if (failure == null) {
                done.add(pending.id());
              } else if (failure instanceof RetriableException
                  || (topic.isPublic() && !(failure instanceof RecordTooLargeException))) {
                // Nothing would send an event again, so it waits until Kafka takes it.
                if (pausedUntil.put(pending.topic(), Instant.now().plus(PAUSE)) == null) {
                  Log.warnf(
                      "cannot publish to %s yet: %s", topic.kafkaName(), failure.getMessage());
                }
              } else {
                String reason =
                    "Kafka refused a message for "
                        + topic.kafkaName()
                        + ": "
                        + failure.getMessage();
                Log.error(reason);
                done.add(pending.id());
                if (!topic.isPublic()) {
                  refused.add(new Refused(pending.letter(), reason));
                }
              }
            });
    change("delete from outbox where id in (?1)", done);
    return new Relayed(batch.size() == BATCH || !refused.isEmpty(), refused);
  }

  @Transactional
  public long size() {
    return sql(Long.class, "select count(*) from outbox").getSingleResult();
  }

  /** A send that fails at once has first waited for its topic, so that topic's others are kept. */
  private Map<Pending, CompletableFuture<Void>> post(List<Pending> batch) {
    Map<Pending, CompletableFuture<Void>> outcomes = new LinkedHashMap<>();
    Set<String> failing = new HashSet<>();
    for (Pending pending : batch) {
      if (!failing.contains(pending.topic())) {
        CompletableFuture<Void> outcome = publisher.post(pending.letter());
        outcomes.put(pending, outcome);
        if (outcome.isCompletedExceptionally()) {
          failing.add(pending.topic());
        }
      }
    }
    return outcomes;
  }
}
