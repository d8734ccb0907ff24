package dev.tieout.engines.spark;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;

/** Reaches Spark's Thrift server, through Hive's driver. */
public final class SparkConnector extends Connector<Database.Spark> {

  public SparkConnector() {
    super(
        Database.Spark.class,
        "hive2",
        "org.apache.hive.jdbc.HiveDriver",
        "org.apache.hive:hive-jdbc (classifier standalone)");
  }

  @Override
  protected Dialect dialect() {
    foldCaseAsEnglish();
    return new SparkDialect("spark");
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.Spark block, boolean writable) {
    String address =
        Endpoint.hostAndPort(block.host(), block.port())
            + "/"
            + name("database", requireNonNullElse(block.database(), "default"));
    return at(
        address,
        "jdbc:hive2://" + address + (block.allowInsecure() ? "" : ";ssl=true"),
        new DriverSettings()
            .set("user", block.username())
            .set("password", block.password())
            .with(block.params()));
  }
}
