package dev.tieout.backend;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import io.quarkus.logging.Log;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The work that this process holds. Work runs apart from the channel that brought it, so a long
 * query holds up no partition. From its first heartbeat on, the audit service answers for it: if
 * the heartbeats stop, it issues the work again.
 */
public final class Jobs implements AutoCloseable {
  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(3);

  private final Map<WorkId, Cancellation> held = new ConcurrentHashMap<>();
  private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
  private final ExecutorService threads;
  private final Function<Letter, CompletableFuture<Void>> post;

  @SuppressWarnings("FutureReturnValueIgnored") // The heartbeat ends with its executor.
  public Jobs(int concurrency, Function<Letter, CompletableFuture<Void>> post) {
    this.threads = Executors.newFixedThreadPool(concurrency);
    this.post = post;
    long interval = HEARTBEAT_INTERVAL.toMillis();
    heart.scheduleWithFixedDelay(
        () -> beat(held.keySet()).join(), interval, interval, TimeUnit.MILLISECONDS);
  }

  /**
   * Takes on the work, unless it is held already, and returns once that is known.
   *
   * @param onFailure is told, in words for the user, why work that was not cancelled broke off
   */
  public void start(WorkId id, Consumer<Cancellation> work, Consumer<String> onFailure) {
    CompletableFuture<Void> claim = beat(List.of(id));
    Cancellation cancellation = new Cancellation();
    if (held.putIfAbsent(id, cancellation) == null) {
      threads.execute(
          () -> RunLog.within(id.runId(), () -> run(id, cancellation, work, onFailure)));
    }
    claim.join();
  }

  /** Cancels all work on the reconciliation that the message names, with its queries. */
  public void stop(Message message) {
    String comparison = ((Message.Stop) message).work().comparison();
    held.forEach(
        (id, cancellation) -> {
          if (id.comparison().equals(comparison)) {
            cancellation.cancel();
          }
        });
  }

  /** Leaves no query behind. The work falls silent and is issued again. */
  @Override
  public void close() {
    heart.shutdownNow();
    threads.shutdown();
    held.values().forEach(Cancellation::cancel);
  }

  private void run(
      WorkId id,
      Cancellation cancellation,
      Consumer<Cancellation> work,
      Consumer<String> onFailure) {
    try {
      cancellation.check();
      work.accept(cancellation);
    } catch (RuntimeException e) {
      if (cancellation.isCancelled()) {
        Log.infof("stopped %s", id);
      } else if (e instanceof Failure failure) {
        onFailure.accept(failure.getMessage());
      } else {
        String error = "internal error: " + RunLog.withoutData(e);
        Log.error(error);
        onFailure.accept(error);
      }
    } finally {
      held.remove(id);
    }
  }

  // A lost heartbeat is made good by the next one.
  private CompletableFuture<Void> beat(Collection<WorkId> work) {
    return CompletableFuture.allOf(
            work.stream()
                .map(id -> post.apply(Letter.of(new Message.Heartbeat(id))))
                .toArray(CompletableFuture<?>[]::new))
        .exceptionally(lost -> null);
  }
}
