package dev.tieout.engines.runtime;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.failure.LateLock;
import dev.tieout.core.suite.Durations;
import dev.tieout.engines.spi.Sessions;
import java.time.Duration;

/**
 * One query's wait for a lock. The server gives up every few seconds and the query starts again,
 * which tells of the wait without a second session to watch it.
 */
final class LockWait {
  private static final long LONGEST_TRY_MILLIS = 3000;

  private final String connection;
  private final Duration limit;
  private final Duration eachTry;
  private final long tries;
  private long tried;

  /** A try has run out. */
  static final class Expired extends RuntimeException {
    private final boolean gaveRows;

    Expired(boolean gaveRows) {
      super(null, null, false, false);
      this.gaveRows = gaveRows;
    }
  }

  LockWait(String connection, Duration limit, Sessions engine) {
    this.connection = connection;
    this.limit = limit;
    tries = engine.locksRows() ? 1 : (limit.toMillis() - 1) / LONGEST_TRY_MILLIS + 1;
    eachTry = Duration.ofMillis((limit.toMillis() - 1) / tries + 1);
  }

  Duration eachTry() {
    return eachTry;
  }

  /** Returns if the query is to start again. */
  void after(Expired expired, Asker asker) {
    String setting = Durations.format(limit);
    String failure =
        "connection "
            + connection
            + ": a query waited "
            + setting
            + " for a lock that another session holds or has asked for; try again later, or raise lock_timeout";
    if (++tried == tries) {
      throw new Failure(Failure.Kind.BARRED, failure);
    }
    asker
        .waits()
        .accept(
            "connection "
                + connection
                + " waits for a lock, for up to "
                + setting
                + " (lock_timeout)");
    if (expired.gaveRows) {
      throw new LateLock(failure, tries - tried + 1);
    }
  }
}
