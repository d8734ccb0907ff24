package dev.tieout.engines.postgres;

import dev.tieout.core.suite.Database;
import dev.tieout.core.suite.Secret;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Reaches PostgreSQL. */
public final class PostgresConnector extends Connector<Database.Postgres> {
  /** Held, or its level would be forgotten. It prints a malformed URL whole, password and all. */
  private static final class DriverLog {
    static final Logger LOGGER = Logger.getLogger("org.postgresql");

    private DriverLog() {}
  }

  public PostgresConnector() {
    super(
        Database.Postgres.class, "postgresql", PostgresDialect.DRIVER, "org.postgresql:postgresql");
  }

  @Override
  protected Dialect dialect() {
    return new PostgresDialect();
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.Postgres block, boolean writable) {
    return PostgresDialect.endpoint(block);
  }

  @Override
  protected DriverSettings settingsForUrl(String url, Map<String, Secret> given) {
    DriverLog.LOGGER.setLevel(Level.OFF);
    return super.settingsForUrl(url, given);
  }
}
