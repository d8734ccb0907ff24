package dev.tieout.engines.runtime;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The rows that a connection has been read beyond its rate, and who waits for that to pass. */
final class RowRate {
  /** Time that went unused is made up for, this far. */
  private static final double CREDIT_SECONDS = 0.5;

  private static final long GLANCE_MILLIS = 100;
  private static final long NOTICEABLE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final LongSupplier perSecond;
  private final Deque<Thread> line = new ArrayDeque<>();
  private double owed;
  private long reckonedAt = System.nanoTime();

  RowRate(LongSupplier perSecond) {
    this.perSecond = perSecond;
  }

  /** Adds rows that were read or, if negative, takes back some that were only expected. */
  synchronized void add(long rows) {
    long now = System.nanoTime();
    double rate = (double) perSecond.getAsLong();
    owed = Math.max(-rate * CREDIT_SECONDS, owed - rate * (now - reckonedAt) / 1e9) + rows;
    reckonedAt = now;
    if (rows < 0) {
      notifyAll();
    }
  }

  /** Waits, in order of arrival, until nothing is owed, and then adds the rows. */
  void take(long rows, Cancellation cancellation, Runnable whileWaiting) {
    long since = System.nanoTime();
    synchronized (this) {
      line.add(Thread.currentThread());
    }
    try {
      while (!tryToTake(rows)) {
        cancellation.check();
        if (System.nanoTime() - since > NOTICEABLE_NANOS) {
          whileWaiting.run();
        }
      }
    } finally {
      leave();
    }
  }

  @SuppressWarnings("WaitNotInLoop") // Its caller is the loop.
  private synchronized boolean tryToTake(long rows) {
    add(0);
    if (owed <= 0 && Thread.currentThread().equals(line.peek())) {
      add(rows);
      return true;
    }
    try {
      // At random, so that one of the processes that share a rate goes first, and is heard.
      wait(1 + ThreadLocalRandom.current().nextLong(GLANCE_MILLIS));
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.cancelled();
    }
  }

  private synchronized void leave() {
    line.remove(Thread.currentThread());
    notifyAll();
  }
}
