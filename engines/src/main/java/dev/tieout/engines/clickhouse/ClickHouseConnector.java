package dev.tieout.engines.clickhouse;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import java.util.Set;

/** Reaches ClickHouse. Its driver speaks HTTP, not the native protocol. */
public final class ClickHouseConnector extends Connector<Database.ClickHouse> {
  private static final Set<Integer> NATIVE_PORTS = Set.of(9000, 9440);
  private static final int HTTP_PORT = 8123;
  private static final int HTTPS_PORT = 8443;

  public ClickHouseConnector() {
    super(
        Database.ClickHouse.class,
        "clickhouse",
        "com.clickhouse.jdbc.ClickHouseDriver",
        "com.clickhouse:clickhouse-jdbc (classifier all)");
  }

  @Override
  protected Dialect dialect() {
    return new ClickHouseDialect();
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.ClickHouse block, boolean writable) {
    int usual = block.allowInsecure() ? HTTP_PORT : HTTPS_PORT;
    String host =
        Endpoint.hostAndPort(
            block.host(), NATIVE_PORTS.contains(block.port()) ? usual : block.port());
    return at(
        host + "/" + requireNonNullElse(block.database(), ""),
        "jdbc:clickhouse:" + (block.allowInsecure() ? "http://" : "https://") + host,
        new DriverSettings()
            .set("database", block.database())
            .set("user", block.username())
            .set("password", block.password().reveal())
            .with(block.params()));
  }
}
