package dev.tieout.cli.run;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.limiter.Limiter;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Gives a job a thread only once the {@link Limiter} lets it start, so jobs that wait for a slow
 * connection hold up no others.
 *
 * <p>Jobs are started by the threads that await them, and ending a job allocates nothing. Running
 * out of memory or threads therefore fails a job, and never loses one.
 */
final class JobPool implements AutoCloseable {
  static final int MOST_JOBS = 64;

  /** Leaves threads for the other connections, however high one's parallelism is set. */
  private static final int MOST_JOBS_ON_A_CONNECTION = MOST_JOBS / 2;

  private final Limiter limiter;
  private final List<Job<?>> waiting = new ArrayList<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("tieout-job").daemon(true).build());
  private int freeThreads;

  JobPool(Map<String, Connection> connections, int mostJobs) {
    limiter =
        new Limiter(
            name ->
                Math.min(
                    requireNonNull(connections.get(name)).parallelism(),
                    MOST_JOBS_ON_A_CONNECTION));
    freeThreads = Math.min(mostJobs, MOST_JOBS);
  }

  /** Work that was submitted, and then its result. */
  final class Job<T> implements Runnable {
    private final Limiter.Claim claim;
    private final Supplier<T> work;
    private @Nullable T result;
    private @Nullable Throwable thrown;
    private boolean done;

    private Job(Limiter.Claim claim, Supplier<T> work) {
      this.claim = claim;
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

    private void start() {
      count(claim, 1);
      try {
        threads.execute(this);
      } catch (RuntimeException | Error e) {
        thrown = e;
        end();
      }
    }

    private void end() {
      synchronized (JobPool.this) {
        done = true;
        count(claim, -1);
      }
    }
  }

  synchronized <T> Job<T> submit(Reconciliation reconciliation, Supplier<T> work) {
    Job<T> job = new Job<>(claimOf(reconciliation), work);
    waiting.add(job);
    return job;
  }

  /**
   * Lends the slots of the job that calls this to others while it waits, and takes them back once
   * they are free. A wait that throws takes them back at once.
   */
  void standAside(Reconciliation reconciliation, Runnable wait) {
    Limiter.Claim claim = claimOf(reconciliation);
    // It takes the slots a second time, so they stay taken when it ends.
    Job<Boolean> comeback =
        new Job<>(
            claim,
            () -> {
              count(claim, 1);
              return true;
            });
    count(claim, -1);
    try {
      wait.run();
      synchronized (this) {
        waiting.add(0, comeback);
      }
      comeback.await();
    } catch (RuntimeException | Error e) {
      count(claim, 1);
      throw e;
    }
  }

  int width(Reconciliation reconciliation) {
    return limiter.width(claimOf(reconciliation));
  }

  /** Waits until one of the jobs has ended, and returns it. */
  synchronized <T> Job<T> awaitAny(List<Job<T>> jobs) {
    while (true) {
      startWhatMay();
      for (Job<T> job : jobs) {
        if (job.done) {
          return job;
        }
      }
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Failure.cancelled();
      }
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  private void startWhatMay() {
    while (freeThreads > 0) {
      Job<?> next = limiter.next(waiting, job -> job.claim);
      if (next == null) {
        return;
      }
      waiting.remove(next);
      next.start();
    }
  }

  private synchronized void count(Limiter.Claim claim, int change) {
    limiter.count(claim, change);
    freeThreads -= change;
    if (change < 0) {
      notifyAll();
    }
  }

  /** A process has one run, so jobs go in their order wherever there is room. */
  private static Limiter.Claim claimOf(Reconciliation reconciliation) {
    return Limiter.Claim.of("", reconciliation);
  }
}
