package dev.tieout.engines.trino;

import dev.tieout.core.connection.Database;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;

/** Reaches Amazon Athena, through version 3 of its driver. */
public final class AthenaConnector extends Connector<Database.Athena> {

  public AthenaConnector() {
    super(
        Database.Athena.class,
        "athena",
        "com.amazon.athena.jdbc.AthenaDriver",
        "com.amazon.athena:athena-jdbc");
  }

  @Override
  protected Dialect dialect() {
    return TrinoDialect.athena();
  }

  @Override
  protected Endpoint endpoint(Database.Athena block, boolean writable) {
    DriverSettings settings =
        new DriverSettings()
            .set("Region", block.region())
            .set("WorkGroup", block.workgroup())
            .set("Catalog", block.catalog())
            .set("Database", block.database())
            .set("OutputLocation", block.outputLocation())
            .set("User", block.accessKeyId())
            .set("Password", block.secretAccessKey())
            .set("SessionToken", block.sessionToken());
    if (!settings.has("User") && block.awsProfile() != null) {
      settings
          .set("CredentialsProvider", "ProfileCredentials")
          .set("ProfileName", block.awsProfile());
    }
    settings.with(block.params());
    if (!settings.has("Password") && !settings.has("CredentialsProvider")) {
      throw new Failure(
          "athena needs access_key_id and secret_access_key, or aws_profile;"
              + " for the machine's own identity, set params: {CredentialsProvider: DefaultChain}");
    }
    String database = block.database() == null ? "" : "/" + block.database();
    return at(block.region() + "/" + block.catalog() + database, "jdbc:athena://", settings);
  }
}
