package dev.tieout.core.suite;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The engine block of a connection. Each record here is a block of the suite file, under its name
 * in lower case.
 */
public sealed interface Database {

  /** The block's key, such as {@code postgres}. */
  default String engine() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** A PostgreSQL database. */
  record Postgres(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "5432", min = 1, max = 65_535) int port,
      @Key(value = "The database to connect to.", required = true) String database,
      @Key(value = "The user to sign in as.", required = true) String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect without verified TLS.") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  /** A MySQL server. */
  record MySql(@Key(value = "The server.", inline = true) MySqlServer server) implements Database {}

  /** A MariaDB server. */
  record MariaDb(@Key(value = "The server.", inline = true) MySqlServer server)
      implements Database {}

  /** What the MySQL and MariaDB blocks hold. */
  record MySqlServer(
      @Key(value = "The server's name or address.", required = true) String host,
      @Key(value = "The server's port.", fallback = "3306", min = 1, max = 65_535) int port,
      @Key("The database of tables whose names give none.") @Nullable String database,
      @Key(value = "The user to sign in as.", required = true) String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Connect without verified TLS.") boolean allowInsecure,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params) {}

  /** A DuckDB database: the absolute path of a file, or {@code :memory:}. */
  record DuckDb(
      @Key(value = "A file, relative to the file that names it, or :memory:.", fallback = MEMORY)
          String database)
      implements Database {
    public static final String MEMORY = ":memory:";

    public boolean inMemory() {
      return database.equals(MEMORY);
    }
  }

  /** Any other database, through its JDBC driver. */
  record Jdbc(
      @Key(value = "The JDBC URL.", required = true) Secret url,
      @Key("The user to sign in as.") @Nullable String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}
}
