package dev.tieout.engines.sqlserver;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;

/** Reaches SQL Server and Azure SQL. */
public final class MsSqlConnector extends Connector<Database.MsSql> {
  static final String DRIVER = "com.microsoft.sqlserver.jdbc.SQLServerDriver";

  public MsSqlConnector() {
    super(Database.MsSql.class, "sqlserver", DRIVER, "com.microsoft.sqlserver:mssql-jdbc");
  }

  @Override
  protected Dialect dialect() {
    return new SqlServerDialect("mssql");
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.MsSql block, boolean writable) {
    String host = Endpoint.hostAndPort(block.host(), block.port());
    return at(
        host + "/" + block.database(),
        "jdbc:sqlserver://" + host,
        new DriverSettings()
            .set("databaseName", block.database())
            .set("user", block.username())
            .set("password", block.password())
            .set("authentication", block.fedAuth())
            .set("accessToken", block.accessToken())
            .set("encrypt", block.encrypt())
            .set("trustServerCertificate", String.valueOf(block.allowInsecure()))
            .set("applicationName", "tieout")
            .with(block.params()));
  }
}
