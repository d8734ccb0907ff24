package dev.tieout.cli.run;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Reconciliation;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs that each take a slot on both connections of a reconciliation. A job gets a thread only
 * once both slots are free, so jobs that wait for a slow connection hold up no others.
 *
 * <p>Jobs are started by the threads that await them, and ending a job allocates nothing. Running
 * out of memory or threads therefore fails a job, and never loses one.
 */
final class SlotPool implements AutoCloseable {
  static final int MOST_JOBS = 64;

  /** Leaves threads for the other connections, however high one's parallelism is set. */
  private static final int MOST_JOBS_ON_A_CONNECTION = MOST_JOBS / 2;

  private final Map<String, Slots> slots = new HashMap<>();
  private final Set<Job<?>> waiting = new LinkedHashSet<>();
  private final Set<Job<?>> returning = new LinkedHashSet<>();
  private final ExecutorService threads = Executors.newCachedThreadPool(SlotPool::daemon);
  private int freeThreads;

  SlotPool(Map<String, Connection> connections, int mostJobs) {
    connections.forEach(
        (name, connection) ->
            slots.put(
                name, new Slots(Math.min(connection.parallelism(), MOST_JOBS_ON_A_CONNECTION))));
    freeThreads = Math.min(mostJobs, MOST_JOBS);
  }

  private static final class Slots {
    final int total;
    int taken;

    Slots(int total) {
      this.total = total;
    }
  }

  /** Work that was submitted, and then its result. */
  final class Job<T> implements Runnable {
    private final Slots source;
    private final Slots target;
    private final Supplier<T> work;
    private @Nullable T result;
    private @Nullable Throwable thrown;
    private boolean done;

    private Job(Reconciliation reconciliation, Supplier<T> work) {
      source = requireNonNull(slots.get(reconciliation.source().connection()));
      target = requireNonNull(slots.get(reconciliation.target().connection()));
      this.work = work;
    }

    /** Waits for the result, and throws whatever the work threw. */
    T await() {
      awaitAny(List.of(this));
      if (thrown instanceof Error error) {
        throw error;
      }
      if (thrown != null) {
        throw (RuntimeException) thrown;
      }
      return requireNonNull(result);
    }

    @Override
    public void run() {
      try {
        result = work.get();
      } catch (RuntimeException | Error e) {
        thrown = e;
      } finally {
        end();
      }
    }

    // Where both sides are one connection, a job takes two of its slots, or its only one.
    private boolean fits() {
      return source == target
          ? source.taken == 0 || source.taken + 2 <= source.total
          : source.taken < source.total && target.taken < target.total;
    }

    private void start() {
      take(1);
      try {
        threads.execute(this);
      } catch (RuntimeException | Error e) {
        thrown = e;
        end();
      }
    }

    private void end() {
      synchronized (SlotPool.this) {
        take(-1);
        done = true;
        SlotPool.this.notifyAll();
      }
    }

    private void take(int count) {
      source.taken += count;
      target.taken += count;
      freeThreads -= count;
    }
  }

  synchronized <T> Job<T> submit(Reconciliation reconciliation, Supplier<T> work) {
    Job<T> job = new Job<>(reconciliation, work);
    waiting.add(job);
    return job;
  }

  /**
   * Lends the slots of the job that calls this to others while it waits, and takes them back once
   * they are free. A wait that throws takes them back at once.
   */
  void standAside(Reconciliation reconciliation, Runnable wait) {
    Job<Boolean> place = new Job<>(reconciliation, () -> true);
    synchronized (this) {
      place.take(-1);
      notifyAll();
    }
    try {
      wait.run();
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        place.take(1);
      }
      throw e;
    }
    synchronized (this) {
      returning.add(place);
      try {
        startWhatFits();
        while (returning.contains(place)) {
          awaitChange();
          startWhatFits();
        }
      } finally {
        if (returning.remove(place)) {
          place.take(1);
        }
      }
    }
  }

  /** The most jobs of this reconciliation that could run at once. */
  int width(Reconciliation reconciliation) {
    return Math.min(
        requireNonNull(slots.get(reconciliation.source().connection())).total,
        requireNonNull(slots.get(reconciliation.target().connection())).total);
  }

  /** Waits until one of the jobs has ended, and returns it. */
  synchronized <T> Job<T> awaitAny(List<Job<T>> jobs) {
    while (true) {
      startWhatFits();
      for (Job<T> job : jobs) {
        if (job.done) {
          return job;
        }
      }
      awaitChange();
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers loop.
  private void awaitChange() {
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.cancelled();
    }
  }

  private void startWhatFits() {
    for (Iterator<Job<?>> jobs = returning.iterator(); freeThreads > 0 && jobs.hasNext(); ) {
      Job<?> job = jobs.next();
      if (job.fits()) {
        jobs.remove();
        job.take(1);
        notifyAll();
      }
    }
    for (Iterator<Job<?>> jobs = waiting.iterator(); freeThreads > 0 && jobs.hasNext(); ) {
      Job<?> job = jobs.next();
      if (job.fits()) {
        jobs.remove();
        job.start();
      }
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "tieout-job");
    thread.setDaemon(true);
    return thread;
  }
}
