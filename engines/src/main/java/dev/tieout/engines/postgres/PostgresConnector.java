package dev.tieout.engines.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.suite.Database;
import dev.tieout.core.suite.Secret;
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
    boolean trustsJava = !block.allowInsecure() && !block.params().containsKey("sslrootcert");
    return at(
        host + "/" + block.database(),
        "jdbc:postgresql://" + host + "/" + URLEncoder.encode(block.database(), UTF_8),
        new DriverSettings()
            .set("user", block.username())
            .set("password", block.password().reveal())
            .set("ApplicationName", "tieout")
            .set("connectTimeout", "10")
            .set("tcpKeepAlive", "true")
            .set("assumeMinServerVersion", "11")
            .set("sslmode", block.allowInsecure() ? "prefer" : "verify-full")
            .set("sslfactory", trustsJava ? "org.postgresql.ssl.DefaultJavaSSLFactory" : null)
            .with(block.params()));
  }

  @Override
  protected DriverSettings settingsForUrl(String url, Map<String, Secret> given) {
    DriverLog.LOGGER.setLevel(Level.OFF);
    return super.settingsForUrl(url, given);
  }
}
