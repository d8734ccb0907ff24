package dev.tieout.engines.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.net.URLEncoder;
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
        Database.Postgres.class,
        "postgresql",
        "org.postgresql.Driver",
        "org.postgresql:postgresql");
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
    String host = Endpoint.hostAndPort(block.host(), block.port());

    return at(
        host + "/" + block.database(),
        "jdbc:postgresql://" + host + "/" + URLEncoder.encode(block.database(), UTF_8),
        (block.allowInsecure()
                ? new DriverSettings().set("sslmode", "prefer")
                : verified(block.params().containsKey("sslrootcert")))
            .set("user", block.username())
            .set("password", block.password().reveal())
            .set("ApplicationName", "tieout")
            .set("connectTimeout", "10")
            .set("tcpKeepAlive", "true")
            .set("assumeMinServerVersion", "11")
            .with(block.params()));
  }

  @Override
  protected DriverSettings settingsForUrl(String url, Map<String, Secret> given) {
    DriverLog.LOGGER.setLevel(Level.OFF);
    boolean ownRoot = url.contains("sslrootcert=") || given.containsKey("sslrootcert");
    return (needsTls(url, given) ? verified(ownRoot) : new DriverSettings()).with(given);
  }

  @Override
  protected String insecureParameter() {
    return "sslmode=prefer";
  }

  private static DriverSettings verified(boolean ownRoot) {
    return new DriverSettings()
        .set("sslmode", "verify-full")
        .set("sslfactory", ownRoot ? null : "org.postgresql.ssl.DefaultJavaSSLFactory");
  }
}
