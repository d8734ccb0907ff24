package dev.tieout.engines.mariadb;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Map;

/** Reaches MariaDB. */
public final class MariaDbConnector extends Connector<Database.MariaDb> {

  /** The dialect relies on the type names that the driver gives under these. */
  private static final Map<String, String> DRIVER_SETTINGS =
      Map.of(
          "useServerPrepStmts", "true",
          "cachePrepStmts", "false",
          "tinyInt1isBit", "false",
          "yearIsDateType", "false",
          "allowLocalInfile", "false",
          "allowMultiQueries", "false");

  public MariaDbConnector() {
    super(
        Database.MariaDb.class,
        "mariadb",
        "org.mariadb.jdbc.Driver",
        "org.mariadb.jdbc:mariadb-java-client");
  }

  @Override
  protected Dialect dialect() {
    return new MariaDbDialect(false);
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.MariaDb block, boolean writable) {
    Database.MySqlServer server = block.server();
    String host = Endpoint.hostAndPort(server.host(), server.port());
    String database = requireNonNullElse(server.database(), "");
    return at(
            host + "/" + database,
            "jdbc:mariadb://" + host + "/",
            new DriverSettings()
                .setAll(DRIVER_SETTINGS)
                .set("database", database.isEmpty() ? null : database)
                .set("user", server.username())
                .set("password", server.password().reveal())
                .set("connectTimeout", "10000")
                .set("sslMode", server.allowInsecure() ? "trust" : "verify-full")
                .set("allowPublicKeyRetrieval", String.valueOf(server.allowInsecure()))
                .with(server.params()))
        .with(
            new MariaDbDialect(
                server.allowInsecure()
                    && !new DriverSettings().with(server.params()).has("sslMode")));
  }

  @Override
  protected DriverSettings settingsForUrl(String url, Map<String, Secret> given) {
    return new DriverSettings()
        .setAll(DRIVER_SETTINGS)
        .set("sslMode", needsTls(url, given) ? "verify-full" : null)
        .with(given);
  }

  @Override
  protected String insecureParameter() {
    return "sslMode=trust or sslMode=disable";
  }
}
