package dev.tieout.backend;

import dev.tieout.core.access.Databases;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import io.quarkus.logging.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The work that this process holds. Work runs apart from the channel that brought it, so a long
 * query holds up no partition. From its first heartbeat on, the audit service answers for it: if
 * the heartbeats stop, it issues the work again.
 */
public final class Jobs implements AutoCloseable {
  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(3);
  private static final int PARTING_SECONDS = 3;

  /** After a silence this long, the work may have gone to another process. */
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** What stands in the threads' queue. */
  private record Turn(WorkId id, Runnable work) implements Runnable {
    @Override
    public void run() {
      RunLog.within(id.runId(), work);
    }
  }

  private final String process = UUID.randomUUID().toString();
  private final Map<WorkId, HeldWork> held = new ConcurrentHashMap<>();
  private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
  private final int concurrency;
  private final ThreadPoolExecutor threads;
  private final Function<Letter, CompletableFuture<Void>> post;

  /**
   * When the last two heartbeats reached Kafka. The audit service has had time to answer the older.
   */
  private volatile long lastHeard = System.nanoTime();

  private volatile long heardBefore = lastHeard;

  @SuppressWarnings("FutureReturnValueIgnored") // The heartbeat ends with its executor.
  public Jobs(int concurrency, Function<Letter, CompletableFuture<Void>> post) {
    this.concurrency = concurrency;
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
  public void start(WorkId id, Consumer<HeldWork> work, Consumer<String> onFailure) {
    take(id, work, onFailure).join();
  }

  private synchronized CompletableFuture<Boolean> take(
      WorkId id, Consumer<HeldWork> work, Consumer<String> onFailure) {
    if (threads.isShutdown()) {
      return send(Stream.of(new Message.Released(id, process)));
    }
    CompletableFuture<Boolean> claim =
        send(Stream.of(new Message.Heartbeat(id, process, 0, List.of())));
    HeldWork job = new HeldWork();
    if (held.putIfAbsent(id, job) == null) {
      threads.execute(new Turn(id, () -> run(id, job, work, onFailure)));
    }
    return claim;
  }

  /** Databases that no attempt begins to ask while this process may have lost its work. */
  public Databases whileHeard(Databases databases, HeldWork job) {
    return (definition, dataset, cancellation) -> {
      while (System.nanoTime() - heardBefore > SILENCE_NANOS) {
        job.cancellation().pause(Duration.ofMillis(200));
      }
      return databases.open(definition, dataset, cancellation);
    };
  }

  /** Tells the other processes of rows that count against a connection's rate. */
  @SuppressWarnings("FutureReturnValueIgnored") // No task is issued while Kafka is away.
  public void tell(String connection, long rows) {
    send(Stream.of(new Message.RowsRead(process, connection, rows)));
  }

  /**
   * Cancels the work that a message ends, with its queries, or hands on what another process has
   * read.
   */
  public void hear(Message message, ObjLongConsumer<String> rowsRead) {
    if (message instanceof Message.RowsRead read) {
      if (!read.reader().equals(process)) {
        rowsRead.accept(read.connection(), read.rows());
      }
    } else if (message instanceof Message.Dismissed dismissed) {
      cancel(id -> dismissed.holder().equals(process) && id.equals(dismissed.work()));
    } else {
      cancel(id -> id.comparison().equals(((Message.Stop) message).work().comparison()));
    }
  }

  /** Gives back the work that still waits for a thread, so that another process can start it. */
  @SuppressWarnings("FutureReturnValueIgnored") // Silence makes a lost release good.
  public synchronized void releaseWaiting() {
    List<Runnable> waiting = new ArrayList<>();
    threads.getQueue().drainTo(waiting);
    List<WorkId> ids = waiting.stream().map(turn -> ((Turn) turn).id()).toList();
    ids.forEach(held::remove);
    send(ids.stream().map(id -> new Message.Released(id, process)));
  }

  /** Leaves no query behind, and gives the work back to be issued again at once. */
  @Override
  public synchronized void close() {
    heart.shutdownNow();
    threads.shutdown();
    Map<WorkId, HeldWork> unfinished = Map.copyOf(held);
    unfinished.values().forEach(job -> job.cancellation().cancel());
    send(unfinished.keySet().stream().map(id -> new Message.Released(id, process)))
        .completeOnTimeout(false, PARTING_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  private void cancel(Predicate<WorkId> ended) {
    held.forEach(
        (id, job) -> {
          if (ended.test(id)) {
            job.cancellation().cancel();
          }
        });
  }

  private void run(WorkId id, HeldWork job, Consumer<HeldWork> work, Consumer<String> onFailure) {
    try {
      job.cancellation().check();
      work.accept(job);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      if (job.cancellation().isCancelled()) {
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

  private synchronized CompletableFuture<Void> beat() {
    List<Message.Heartbeat> beats = new ArrayList<>();
    held.forEach(
        (id, job) ->
            beats.add(new Message.Heartbeat(id, process, job.rowsRead().sum(), job.waiting())));
    // Work that waits lends its thread, or one paused database would stop all the others.
    resize(concurrency + (int) beats.stream().filter(beat -> !beat.waiting().isEmpty()).count());
    return send(beats.stream())
        .thenAccept(
            delivered -> {
              if (delivered) {
                heardBefore = lastHeard;
                lastHeard = System.nanoTime();
              }
            });
  }

  /** Only a lower maximum ends threads while work is waiting. */
  private void resize(int size) {
    threads.setMaximumPoolSize(Math.max(size, threads.getCorePoolSize()));
    threads.setCorePoolSize(size);
    threads.setMaximumPoolSize(size);
  }

  // A lost heartbeat is made good by the next one, and a lost release by the silence after it.
  private CompletableFuture<Boolean> send(Stream<? extends Message> messages) {
    return CompletableFuture.allOf(
            messages.map(Letter::of).map(post).toArray(CompletableFuture<?>[]::new))
        .handle((stored, lost) -> lost == null);
  }
}
