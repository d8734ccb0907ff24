package dev.tieout.engines.runtime;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Stops a session's query when its work is cancelled, or when it has been silent for too long. */
final class Watchdog implements AutoCloseable {
  private static final ThreadFactory THREADS =
      BasicThreadFactory.builder().namingPattern("tieout-watchdog").daemon(true).build();
  static final ScheduledExecutorService TIMER = timer();

  private static final long TICK_MILLIS = 100;
  private static final long TELLING_MILLIS = 500;
  private static final long TICKS_BETWEEN_CANCELS = 5;

  /** A server that does not answer a cancellation for this long is out of reach. */
  private static final long TICKS_UNTIL_ABORT = 50;

  private final Session session;
  private final Dialect dialect;
  private final long timeoutNanos;
  private final ScheduledFuture<?> ticks;
  private final Cancellation.Registration registration;
  private long rowsSeen;
  private long lastSignOfLife = System.nanoTime();
  private long ticksSinceStop;
  private volatile boolean stopped;
  private volatile boolean timedOut;

  Watchdog(Session session, Dialect dialect, Duration timeout, Cancellation cancellation) {
    this.session = session;
    this.dialect = dialect;
    this.timeoutNanos = TimeUnit.NANOSECONDS.convert(timeout);
    this.ticks =
        TIMER.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    this.registration = cancellation.onCancel(this::cancel);
  }

  boolean stopped() {
    return stopped;
  }

  boolean timedOut() {
    return timedOut;
  }

  @Override
  public void close() {
    registration.close();
    ticks.cancel(false);
  }

  private void tick() {
    if (stopped) {
      // A cancellation that comes just before its query starts is lost, so it is repeated.
      ticksSinceStop++;
      if (ticksSinceStop == TICKS_UNTIL_ABORT) {
        inBackground(this::abort);
      } else if (ticksSinceStop < TICKS_UNTIL_ABORT
          && ticksSinceStop % TICKS_BETWEEN_CANCELS == 0) {
        inBackground(this::stop);
      }
    } else if (session.rows() != rowsSeen || session.isPausing()) {
      rowsSeen = session.rows();
      lastSignOfLife = System.nanoTime();
    } else if (System.nanoTime() - lastSignOfLife > timeoutNanos) {
      timedOut = true;
      stopped = true;
      inBackground(this::stop);
    }
  }

  /** Whoever cancels has other queries to stop, and cannot wait for a silent server. */
  private void cancel() {
    stopped = true;
    Thread telling = THREADS.newThread(this::stop);
    telling.start();
    try {
      telling.join(TELLING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void stop() {
    try {
      session.stop(dialect);
    } catch (SQLException ignored) {
      // The query has ended or its server is gone. If neither, the abort follows.
    }
  }

  private void abort() {
    try {
      session.sever(dialect);
    } catch (SQLException ignored) {
      // It is already broken.
    }
  }

  /** Cancelling opens a connection, which can block; the timer must not. */
  private static void inBackground(Runnable action) {
    THREADS.newThread(action).start();
  }

  private static ScheduledExecutorService timer() {
    ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, THREADS);
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }
}
