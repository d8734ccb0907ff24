package dev.tieout.engines.sqlite;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;

/** Opens an SQLite file. */
public final class SqliteConnector extends Connector<Database.Sqlite> {
  // The flags of sqlite3_open_v2, each with the one for a URI, in which any path can be escaped.
  private static final String READ_ONLY = "65";
  private static final String READ_WRITE_CREATE = "70";

  public SqliteConnector() {
    super(Database.Sqlite.class, "sqlite", "org.sqlite.JDBC", "org.xerial:sqlite-jdbc");
  }

  @Override
  protected Dialect dialect() {
    return new SqliteDialect();
  }

  @Override
  protected Endpoint endpoint(Database.Sqlite block, boolean writable) {
    return at(
        block.database().toString(),
        "jdbc:sqlite:" + block.database().toUri(),
        new DriverSettings().set("open_mode", writable ? READ_WRITE_CREATE : READ_ONLY));
  }
}
