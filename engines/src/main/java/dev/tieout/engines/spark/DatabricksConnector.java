package dev.tieout.engines.spark;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Objects;
import java.util.stream.Stream;

/** Reaches a Databricks SQL warehouse. */
public final class DatabricksConnector extends Connector<Database.Databricks> {

  public DatabricksConnector() {
    super(
        Database.Databricks.class,
        "databricks",
        "com.databricks.client.jdbc.Driver",
        "com.databricks:databricks-jdbc");
  }

  @Override
  protected Dialect dialect() {
    return new DatabricksDialect();
  }

  @Override
  protected Endpoint endpoint(Database.Databricks block, boolean writable) {
    String host =
        name("workspace_url", block.workspaceUrl().replaceAll("^https://|/(\\?o=\\d+)?$", ""));
    DriverSettings settings =
        new DriverSettings()
            .set("ConnCatalog", block.catalog())
            .set("ConnSchema", block.schema())
            .set("EnableTelemetry", "0");
    if (block.authClient() != null) {
      settings
          .set("AuthMech", "11")
          .set("Auth_Flow", "1")
          .set("OAuth2ClientId", block.authClient())
          .set("OAuth2Secret", block.authSecret());
    } else if (!block.authToken().equals(Secret.EMPTY)) {
      settings.set("AuthMech", "3").set("UID", "token").set("PWD", block.authToken());
    }
    if (!settings.with(block.params()).has("AuthMech")) {
      throw new Failure("databricks needs auth_token, or auth_client and auth_secret");
    }
    String path = "/sql/1.0/warehouses/" + name("warehouse", block.warehouse());
    return at(
        Stream.of(host, block.catalog(), block.schema())
            .filter(Objects::nonNull)
            .collect(joining("/")),
        "jdbc:databricks://" + host + ":443;transportMode=http;ssl=1;httpPath=" + path,
        settings);
  }
}
