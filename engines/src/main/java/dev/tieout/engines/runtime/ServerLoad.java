package dev.tieout.engines.runtime;

import dev.tieout.core.connection.Pace;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Durations;
import dev.tieout.engines.spi.SessionLender;
import dev.tieout.engines.spi.Sessions;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Holds a server's other sessions and its replicas against a pace. */
record ServerLoad(String connection, Pool pool, Duration timeout, Cancellation cancellation) {
  private static final Asker WATCHER = new Asker("", reason -> {});

  /** In words, the limit that is exceeded. One that cannot be read is a failure. */
  Optional<String> beyond(Pace pace) {
    Integer mostSessions = pace.maxActiveSessions();
    if (mostSessions != null) {
      int working = read("max_active_sessions", activity -> activity::workingSessions);
      if (working > mostSessions) {
        return Optional.of(
            (working == 1 ? "1 other session is" : working + " other sessions are")
                + " working, and pace.max_active_sessions is "
                + mostSessions);
      }
    }
    Duration mostLag = pace.maxReplicaLag();
    if (mostLag == null) {
      return Optional.empty();
    }
    Duration lag =
        read("max_replica_lag", activity -> session -> activity.lag(session, this::askReplica));
    if (lag.compareTo(mostLag) <= 0) {
      return Optional.empty();
    }
    String state =
        lag.equals(Sessions.Activity.STOPPED)
            ? "replication has stopped"
            : "a replica lags by " + lag.plusMillis(999).toSeconds() + "s";
    return Optional.of(state + ", and pace.max_replica_lag is " + Durations.format(mostLag));
  }

  private <T> T read(String limit, Function<Sessions.Activity, SessionLender.Work<T>> question) {
    String lead = "connection " + connection + ": ";
    String unreadable = lead + "pace." + limit + " cannot be read: ";
    Sessions.Activity activity =
        pool.endpoint()
            .dialect()
            .activity()
            .orElseThrow(
                () ->
                    new Failure(
                        Failure.Kind.BARRED,
                        unreadable + "only PostgreSQL, MySQL and MariaDB tell it"));
    try {
      return pool.aside().read(WATCHER, timeout, cancellation, question.apply(activity));
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.CANCELLED) {
        throw failure;
      }
      // These queries read no table, so their errors quote no value.
      throw new Failure(
          failure.kind() == Failure.Kind.TRANSIENT ? failure.kind() : Failure.Kind.BARRED,
          unreadable + failure.getMessage().replace(lead, ""));
    }
  }

  private Duration askReplica(String host, int port, SessionLender.Work<Duration> question) {
    try (Pool replica = new Pool(connection, pool.endpoint().onHost(host, port), 1, timeout)) {
      return replica.read(WATCHER, timeout, cancellation, question);
    } catch (Failure failure) {
      throw failure.after("the replica at " + host + ":" + port + ": ");
    }
  }
}
