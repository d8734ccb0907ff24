package dev.tieout.core.failure;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Stops work in progress, including its queries in the databases. Safe across threads. */
public final class Cancellation {
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();

  /** Ends the registration of an action. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  /** Returns once every running query has been told to stop. */
  public void cancel() {
    cancelled.countDown();
    actions.forEach(this::runOnce);
  }

  public boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  /** Runs the action on cancellation, or now if that has happened. */
  public Registration onCancel(Runnable action) {
    actions.add(action);
    if (isCancelled()) {
      runOnce(action);
    }
    return () -> actions.remove(action);
  }

  public void check() {
    if (isCancelled()) {
      throw Failure.cancelled();
    }
  }

  /** Waits, unless the work is cancelled first. */
  public void pause(Duration duration) {
    try {
      if (cancelled.await(duration.toMillis(), TimeUnit.MILLISECONDS)) {
        throw Failure.cancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.cancelled();
    }
  }

  private void runOnce(Runnable action) {
    if (actions.remove(action)) {
      action.run();
    }
  }

  /** Waits for a permit, unless the work is cancelled first. */
  public void acquire(Semaphore permits) {
    try {
      do {
        check();
      } while (!permits.tryAcquire(100, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.cancelled();
    }
  }
}
