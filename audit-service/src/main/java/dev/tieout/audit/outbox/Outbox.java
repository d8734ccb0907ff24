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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Letters that are published if, and only if, the transaction that wrote them commits. */
@Singleton
public class Outbox {
  private static final int BATCH = 32;
  private static final int PATIENCE_SECONDS = 30;

  /** A letter that Kafka is not yet known to have. */
  record Pending(long id, String topic, String key, @Nullable Integer partition, String body) {}

  @Inject Publisher publisher;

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

  /** Publishes the oldest letters, and says whether more may wait. */
  @Transactional
  public boolean relay() {
    Lock.RELAY.take();
    List<Pending> batch =
        sql(
                Pending.class,
                "select id, topic, record_key, record_partition, body from outbox order by id")
            .setMaxResults(BATCH)
            .list();
    CompletableFuture.allOf(batch.stream().map(this::post).toArray(CompletableFuture<?>[]::new))
        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
    change("delete from outbox where id in (?1)", batch.stream().map(Pending::id).toList());
    return batch.size() == BATCH;
  }

  @Transactional
  public long size() {
    return sql(Long.class, "select count(*) from outbox").getSingleResult();
  }

  // A letter that can never go must not hold up the rest. Its work runs into its deadline.
  private CompletableFuture<Void> post(Pending pending) {
    Letter letter =
        new Letter(Topic.valueOf(pending.topic), pending.key, pending.partition, pending.body);
    return publisher
        .post(letter)
        .exceptionally(
            failure -> {
              if (!(failure instanceof RecordTooLargeException)) {
                throw new CompletionException(failure);
              }
              Log.errorf("dropped %s: too large for %s", letter.key(), letter.topic().kafkaName());
              return null;
            });
  }
}
