package dev.tieout.engines.mariadb;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.EngineProvider;
import dev.tieout.engines.spi.JdbcUrl;

/** Reaches MySQL just as MariaDB, whose driver it uses. */
public final class MySqlProvider extends EngineProvider<MySqlProvider.MySql> {
  private final MariaDbProvider mariaDb = new MariaDbProvider();

  /** A MySQL server. */
  public record MySql(@Key(value = "The server.", inline = true) MariaDbProvider.MySqlServer server)
      implements Database {}

  public MySqlProvider() {
    super(MySql.class, () -> new MariaDbDialect(false), MariaDbProvider.driver("mysql"));
  }

  @Override
  protected Endpoint endpoint(MySql block, Purpose purpose) {
    return mariaDb.endpoint(new MariaDbProvider.MariaDb(block.server()), purpose);
  }

  @Override
  public Endpoint open(JdbcUrl url, Purpose purpose) {
    String renamed = url.text().reveal().replaceFirst("mysql", "mariadb");
    return mariaDb.open(new JdbcUrl(Secret.of(renamed), url.given()), purpose);
  }

  @Override
  public UrlForm urlForm() {
    return mariaDb.urlForm();
  }
}
