package dev.tieout.audit.outbox;

import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Signals;
import dev.tieout.backend.Publisher;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import io.quarkus.logging.Log;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** Letters that are published if, and only if, the transaction that wrote them commits. */
@Singleton
public class Outbox {
  private static final int BATCH = 32;
  private static final int PATIENCE_SECONDS = 30;

  private final Publisher publisher;

  Outbox(Publisher publisher) {
    this.publisher = publisher;
  }

  public static void add(Message message) {
    add(Letter.of(message));
  }

  public static void add(Letter letter) {
    new PendingLetter(letter).persist();
    Signals.raise(Signals.WORK);
  }

  /** Publishes the oldest letters, and says whether more may wait. */
  @Transactional
  public boolean relay() {
    Lock.RELAY.take();
    List<PendingLetter> batch = PendingLetter.findAll(Sort.by("id")).page(0, BATCH).list();
    CompletableFuture.allOf(batch.stream().map(this::post).toArray(CompletableFuture<?>[]::new))
        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
    batch.forEach(PendingLetter::delete);
    return batch.size() == BATCH;
  }

  @Transactional
  public long size() {
    return PendingLetter.count();
  }

  // A letter that can never go must not hold up the rest. Its work runs into its deadline.
  private CompletableFuture<Void> post(PendingLetter pending) {
    Letter letter = pending.letter();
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
