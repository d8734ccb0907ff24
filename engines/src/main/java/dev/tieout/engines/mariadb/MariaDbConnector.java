package dev.tieout.engines.mariadb;

import dev.tieout.core.suite.Database;
import dev.tieout.core.suite.Secret;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Map;

/** Reaches MariaDB. */
public final class MariaDbConnector extends Connector<Database.MariaDb> {

  public MariaDbConnector() {
    super(
        Database.MariaDb.class,
        "mariadb",
        MariaDbDialect.DRIVER,
        "org.mariadb.jdbc:mariadb-java-client");
  }

  @Override
  protected Dialect dialect() {
    return new MariaDbDialect();
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.MariaDb block, boolean writable) {
    return MariaDbDialect.endpoint(block.server());
  }

  @Override
  protected DriverSettings settingsForUrl(String url, Map<String, Secret> given) {
    return new DriverSettings().setAll(MariaDbDialect.DRIVER_SETTINGS).with(given);
  }
}
