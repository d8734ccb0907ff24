package dev.tieout.core.connection;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.suite.keys.Key;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A database and the terms of its use. Datasets refer to it by its key in {@code connections};
 * {@code name} is only a label.
 */
public record Connection(
    @Key(value = "The engine block.", inline = true) Database database,
    @Key("A name for display.") @Nullable String name,
    @Key(value = "The most queries at once.", fallback = "8", min = 1, max = 256) int parallelism,
    @Key("A disabled connection cannot be used.") boolean disabled,
    @Key("Suites sent to the API may hold SQL for this connection.") boolean allowSql,
    @Key("Suites sent to the API may report this connection's values.") boolean allowValues,
    @Key("Accepts that a row-level security policy hides rows from this user.")
        boolean allowRowSecurity,
    @Key(value = "False forbids reading whole tables out of the database.", fallback = "true")
        boolean allowStreaming,
    @Key("How gently the database is read.") @Nullable Pace pace,
    @Key(value = "How long a query may wait for a lock.", fallback = "1m", min = 1)
        Duration lockTimeout) {

  /** A connection with every default. */
  public static Connection to(Database database) {
    return new Connection(
        database, null, 8, false, false, false, false, true, null, Duration.ofMinutes(1));
  }

  /** The same, read no faster than this. */
  public Connection atMost(long rowsPerSecond) {
    return new Connection(
        database,
        name,
        parallelism,
        disabled,
        allowSql,
        allowValues,
        allowRowSecurity,
        allowStreaming,
        requireNonNullElse(pace, Pace.NONE).atMost(rowsPerSecond),
        lockTimeout);
  }

  public ConnectionPolicy policy() {

    return new ConnectionPolicy(
        parallelism, disabled, allowSql, allowValues, database.inMemory(), database.oneTable());
  }
}
