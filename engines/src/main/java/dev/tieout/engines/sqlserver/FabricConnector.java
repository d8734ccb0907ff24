package dev.tieout.engines.sqlserver;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;

/** Reaches Microsoft Fabric, which speaks SQL Server's protocol and SQL. */
public final class FabricConnector extends Connector<Database.Fabric> {
  private static final int PORT = 1433;

  public FabricConnector() {
    super(
        Database.Fabric.class,
        "sqlserver",
        MsSqlConnector.DRIVER,
        "com.microsoft.sqlserver:mssql-jdbc with com.azure:azure-identity");
  }

  @Override
  protected Dialect dialect() {
    return new SqlServerDialect("fabric");
  }

  @Override
  protected Endpoint endpoint(Database.Fabric block, boolean writable) {
    DriverSettings settings =
        new DriverSettings()
            .set("databaseName", block.database())
            .set("accessToken", block.accessToken())
            .set("encrypt", "true")
            .set("applicationName", "tieout");
    if (!settings.has("accessToken")) {
      settings
          .set("authentication", authentication(block))
          .set("user", block.clientId())
          .set("password", block.clientSecret());
    }
    String host = Endpoint.hostAndPort(block.host(), PORT);
    return at(
        host + "/" + requireNonNullElse(block.database(), ""),
        "jdbc:sqlserver://" + host,
        settings.with(block.params()));
  }

  private static String authentication(Database.Fabric block) {
    return switch (block.authType()) {
      case SERVICE_PRINCIPAL -> "ActiveDirectoryServicePrincipal";
      case MANAGED_IDENTITY -> "ActiveDirectoryManagedIdentity";
      case AZURE_CLI, DEFAULT -> "ActiveDirectoryDefault";
    };
  }
}
