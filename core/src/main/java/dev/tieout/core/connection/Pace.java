package dev.tieout.core.connection;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.suite.keys.Key;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How gently a database is read. A limit that is null does not apply. */
public record Pace(
    @Key(
            value = "The most rows a second, scanned or fetched, over all tasks and workers.",
            min = 1,
            max = Pace.FASTEST)
        @Nullable Long rowsPerSecond,
    @Key("Pauses while more of the server's other sessions are working.")
        @Nullable Integer maxActiveSessions,
    @Key(value = "Pauses while the server, or a replica of it, is further behind.", min = 1)
        @Nullable Duration maxReplicaLag) {
  public static final long FASTEST = 1_000_000_000;
  public static final Pace NONE = new Pace(null, null, null);

  public boolean watchesLoad() {
    return maxActiveSessions != null || maxReplicaLag != null;
  }

  /** A rate that is lower already stays. */
  Pace atMost(long rate) {
    return new Pace(
        Math.min(rate, requireNonNullElse(rowsPerSecond, rate)), maxActiveSessions, maxReplicaLag);
  }
}
