package dev.tieout.engines.bigquery;

import dev.tieout.core.connection.Database;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Objects;

/** Reaches BigQuery, through Google's driver. */
public final class BigQueryConnector extends Connector<Database.BigQuery> {
  private static final String URL = "jdbc:bigquery://https://www.googleapis.com/bigquery/v2:443";

  public BigQueryConnector() {
    super(
        Database.BigQuery.class,
        "bigquery",
        "com.google.cloud.bigquery.jdbc.BigQueryDriver",
        "com.google.cloud:google-cloud-bigquery-jdbc (classifier all)");
  }

  @Override
  protected Dialect dialect() {
    return new BigQueryDialect();
  }

  @Override
  protected Endpoint endpoint(Database.BigQuery block, boolean writable) {
    String dataset = first(block.datasets());
    DriverSettings settings =
        new DriverSettings()
            .set("ProjectId", block.projectId())
            .set("Location", block.region())
            .set("DefaultDataset", dataset)
            .set("OAuthPvtKey", block.serviceAccountKey())
            .set("OAuthPvtKeyPath", Objects.toString(block.serviceAccountKeyFile(), null));
    if (settings.has("OAuthPvtKey") || settings.has("OAuthPvtKeyPath")) {
      settings.set("OAuthType", "0");
    }
    if (!settings.with(block.params()).has("OAuthType")) {
      throw new Failure(
          "bigquery needs service_account_key or service_account_key_file;"
              + " for the machine's own identity, set params: {OAuthType: 3}");
    }
    // The driver appends each property to its URL, unescaped.
    if (settings.toMap().values().stream().anyMatch(value -> value.reveal().contains(";"))) {
      throw new Failure("no value of a bigquery block can hold a semicolon");
    }
    return at(block.projectId() + (dataset == null ? "" : "/" + dataset), URL, settings);
  }
}
