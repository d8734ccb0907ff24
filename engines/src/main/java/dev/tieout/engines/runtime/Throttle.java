package dev.tieout.engines.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Pacing;
import dev.tieout.core.connection.Pace;
import dev.tieout.core.failure.Cancellation;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps all of a process's queries on one connection to its pace, which may change meanwhile. */
public final class Throttle {
  private static final Duration GLANCE = Duration.ofSeconds(1);

  private final String connection;
  private final LongConsumer others;
  private final RowRate rate = new RowRate(this::rowsPerSecond);
  private final Semaphore looking = new Semaphore(1);
  private volatile Pace pace = Pace.NONE;
  private Optional<String> overload = Optional.empty();
  private long nextLook = System.nanoTime();

  /**
   * {@code others} tells the other processes that share the rate of the rows that count against it.
   */
  public Throttle(String connection, LongConsumer others) {
    this.connection = connection;
    this.others = others;
  }

  public void keepTo(@Nullable Pace limits) {
    pace = requireNonNullElse(limits, Pace.NONE);
  }

  /** Counts rows that another process has read. */
  public void heard(long rows) {
    rate.add(rows);
  }

  String connection() {
    return connection;
  }

  boolean isSet() {
    return !pace.equals(Pace.NONE);
  }

  long rowsPerSecond() {
    return requireNonNullElse(pace.rowsPerSecond(), Pacing.UNLIMITED);
  }

  void add(long rows) {
    rate.add(rows);
    tell(rows);
  }

  /** Waits until the rate allows more, and counts the rows that are about to be read. */
  void take(long rows, Asker asker, Cancellation cancellation) {
    if (rowsPerSecond() != Pacing.UNLIMITED) {
      String reason =
          String.format(
              Locale.ROOT,
              "connection %s is read at %,d rows a second (pace.rows_per_second)",
              connection,
              rowsPerSecond());
      rate.take(rows, cancellation, () -> asker.waits().accept(reason));
      tell(rows);
    }
  }

  void awaitCalm(Supplier<ServerLoad> server, Asker asker, Cancellation cancellation) {
    while (pace.watchesLoad()) {
      Optional<String> reason = overload(server, cancellation);
      if (reason.isEmpty()) {
        return;
      }
      asker.waits().accept("connection " + connection + " is paused: " + reason.get());
      cancellation.pause(GLANCE);
    }
  }

  /** One look serves every query for a while. */
  private Optional<String> overload(Supplier<ServerLoad> server, Cancellation cancellation) {
    cancellation.acquire(looking);
    try {
      if (System.nanoTime() - nextLook >= 0) {
        overload = server.get().beyond(pace);
        nextLook = System.nanoTime() + GLANCE.toNanos();
      }
      return overload;
    } finally {
      looking.release();
    }
  }

  private void tell(long rows) {
    if (rows != 0 && rowsPerSecond() != Pacing.UNLIMITED) {
      others.accept(rows);
    }
  }
}
