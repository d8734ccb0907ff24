package dev.tieout.backend;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import io.quarkus.logging.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * The work that this process holds. Work runs apart from the channel that brought it, so a long
 * query holds up no partition. From its first heartbeat on, the audit service answers for it: if
 * the heartbeats stop, it issues the work again.
 */
public final class Jobs implements AutoCloseable {
  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(3);
  private static final int PARTING_SECONDS = 3;

  private record Held(Cancellation cancellation, LongSupplier rowsRead) {}

  /** What stands in the threads' queue. */
  private record Turn(WorkId id, Runnable work) implements Runnable {
    @Override
    public void run() {
      RunLog.within(id.runId(), work);
    }
  }

  private final Map<WorkId, Held> held = new ConcurrentHashMap<>();
  private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
  private final ThreadPoolExecutor threads;
  private final Function<Letter, CompletableFuture<Void>> post;

  @SuppressWarnings("FutureReturnValueIgnored") // The heartbeat ends with its executor.
  public Jobs(int concurrency, Function<Letter, CompletableFuture<Void>> post) {
    this.threads =
        new ThreadPoolExecutor(
            concurrency, concurrency, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    this.post = post;
    long interval = HEARTBEAT_INTERVAL.toMillis();
    heart.scheduleWithFixedDelay(() -> beat().join(), interval, interval, TimeUnit.MILLISECONDS);
  }

  /**
   * Takes on the work, unless it is held already, and returns once that is known.
   *
   * @param onFailure is told, in words for the user, why work that was not cancelled broke off
   */
  public void start(
      WorkId id, Consumer<Cancellation> work, LongSupplier rowsRead, Consumer<String> onFailure) {
    take(id, work, rowsRead, onFailure).join();
  }

  private synchronized CompletableFuture<Void> take(
      WorkId id, Consumer<Cancellation> work, LongSupplier rowsRead, Consumer<String> onFailure) {
    if (threads.isShutdown()) {
      return send(Stream.of(new Message.Released(id)));
    }
    CompletableFuture<Void> claim = send(Stream.of(new Message.Heartbeat(id, 0)));
    Cancellation cancellation = new Cancellation();
    if (held.putIfAbsent(id, new Held(cancellation, rowsRead)) == null) {
      threads.execute(new Turn(id, () -> run(id, cancellation, work, onFailure)));
    }
    return claim;
  }

  /** Cancels all work on the reconciliation that the message names, with its queries. */
  public void stop(Message message) {
    String comparison = ((Message.Stop) message).work().comparison();
    held.forEach(
        (id, job) -> {
          if (id.comparison().equals(comparison)) {
            job.cancellation().cancel();
          }
        });
  }

  /** Gives back the work that still waits for a thread, so that another process can start it. */
  @SuppressWarnings("FutureReturnValueIgnored") // Silence makes a lost release good.
  public synchronized void releaseWaiting() {
    List<Runnable> waiting = new ArrayList<>();
    threads.getQueue().drainTo(waiting);
    List<WorkId> ids = waiting.stream().map(turn -> ((Turn) turn).id()).toList();
    ids.forEach(held::remove);
    send(ids.stream().map(Message.Released::new));
  }

  /** Leaves no query behind, and gives the work back to be issued again at once. */
  @Override
  public synchronized void close() {
    heart.shutdownNow();
    threads.shutdown();
    Map<WorkId, Held> unfinished = Map.copyOf(held);
    unfinished.values().forEach(job -> job.cancellation().cancel());
    send(unfinished.keySet().stream().map(Message.Released::new))
        .completeOnTimeout(null, PARTING_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  private void run(
      WorkId id,
      Cancellation cancellation,
      Consumer<Cancellation> work,
      Consumer<String> onFailure) {
    try {
      cancellation.check();
      work.accept(cancellation);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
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

  private CompletableFuture<Void> beat() {
    return send(
        held.entrySet().stream()
            .map(
                job -> new Message.Heartbeat(job.getKey(), job.getValue().rowsRead().getAsLong())));
  }

  // A lost heartbeat is made good by the next one, and a lost release by the silence after it.
  private CompletableFuture<Void> send(Stream<Message> messages) {
    return CompletableFuture.allOf(
            messages.map(Letter::of).map(post).toArray(CompletableFuture<?>[]::new))
        .exceptionally(lost -> null);
  }
}
