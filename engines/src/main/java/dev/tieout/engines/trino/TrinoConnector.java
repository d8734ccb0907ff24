package dev.tieout.engines.trino;

import dev.tieout.core.connection.Database;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;

/** Reaches a Trino cluster. */
public final class TrinoConnector extends Connector<Database.Trino> {

  public TrinoConnector() {
    super(Database.Trino.class, "trino", "io.trino.jdbc.TrinoDriver", "io.trino:trino-jdbc");
  }

  @Override
  protected Dialect dialect() {
    return TrinoDialect.trino();
  }

  @Override
  protected boolean offersInsecure() {
    return true;
  }

  @Override
  protected Endpoint endpoint(Database.Trino block, boolean writable) {
    String address = Endpoint.hostAndPort(block.host(), block.port());
    String catalog = first(block.catalogs());
    if (catalog != null) {
      address += "/" + name("catalog", catalog);
      address += block.schema() == null ? "" : "/" + name("schema", block.schema());
    } else if (block.schema() != null) {
      throw new Failure("a schema needs a catalog");
    }
    return at(
        address,
        "jdbc:trino://" + address,
        new DriverSettings()
            .set("user", block.username())
            .set("password", block.password())
            .set("SSL", String.valueOf(!block.allowInsecure()))
            .set("source", "tieout")
            .with(block.params()));
  }
}
