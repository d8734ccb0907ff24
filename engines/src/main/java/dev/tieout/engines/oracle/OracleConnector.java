package dev.tieout.engines.oracle;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Objects;

/** Reaches Oracle, through its thin driver. */
public final class OracleConnector extends Connector<Database.Oracle> {

  public OracleConnector() {
    super(
        Database.Oracle.class,
        "oracle",
        "oracle.jdbc.OracleDriver",
        "com.oracle.database.jdbc:ojdbc11");
  }

  @Override
  protected Dialect dialect() {
    return new OracleDialect();
  }

  @Override
  protected Endpoint endpoint(Database.Oracle block, boolean writable) {
    String address =
        Endpoint.hostAndPort(block.host(), block.port())
            + "/"
            + name("service_name", block.serviceName());
    return at(
        address,
        "jdbc:oracle:thin:@" + (block.ssl() ? "tcps://" : "tcp://") + address,
        new DriverSettings()
            .set("user", block.username())
            .set("password", block.password())
            .set("oracle.net.ssl_server_dn_match", String.valueOf(block.sslVerify()))
            .set("oracle.net.wallet_location", Objects.toString(block.walletPath(), null))
            // Without TLS, the server's own encryption is used unless it refuses that.
            .set("oracle.net.encryption_client", block.ssl() ? null : "REQUESTED")
            .set("v$session.program", "tieout")
            .with(block.params()));
  }
}
