package dev.tieout.engines.redshift;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;

/** Reaches Amazon Redshift. */
public final class RedshiftConnector extends Connector<Database.Redshift> {

  public RedshiftConnector() {
    super(
        Database.Redshift.class,
        "redshift",
        "com.amazon.redshift.Driver",
        "com.amazon.redshift:redshift-jdbc42");
  }

  @Override
  protected Dialect dialect() {
    return new RedshiftDialect();
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.Redshift block, boolean writable) {
    String address =
        Endpoint.hostAndPort(block.host(), block.port()) + "/" + name("database", block.database());
    // The driver takes no sslmode below verify-ca, and none at all beside that factory.
    boolean trustsAny =
        block.allowInsecure() && !new DriverSettings().with(block.params()).has("sslmode");
    return at(
        address,
        "jdbc:redshift://" + address,
        new DriverSettings()
            .set("user", block.username())
            .set("password", block.password())
            .set("ssl", "true")
            .set("sslfactory", trustsAny ? "com.amazon.redshift.ssl.NonValidatingFactory" : null)
            .set("sslmode", block.allowInsecure() ? null : "verify-full")
            .set("ApplicationName", "tieout")
            .with(block.params()));
  }
}
