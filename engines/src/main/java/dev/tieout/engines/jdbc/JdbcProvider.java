package dev.tieout.engines.jdbc;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.engines.spi.DriverSettings;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.EngineProvider;
import dev.tieout.engines.spi.Engines;
import dev.tieout.engines.spi.JdbcUrl;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reaches a database by its JDBC URL. One of an engine that has a dialect gets that dialect. */
public final class JdbcProvider extends EngineProvider<JdbcProvider.Jdbc> {
  /** Any other database, through its JDBC driver. */
  public record Jdbc(
      @Key(value = "The JDBC URL.", required = true) Secret url,
      @Key("The user to sign in as.") @Nullable String username,
      @Key("The user's password, which may be empty.") Secret password,
      @Key("Parameters for the JDBC driver.") Map<String, Secret> params)
      implements Database {}

  public JdbcProvider() {
    super(Jdbc.class, GenericDialect::new, null);
  }

  @Override
  protected Endpoint endpoint(Jdbc block, Purpose purpose) {
    DriverSettings given =
        new DriverSettings().set("user", block.username()).set("password", block.password());
    JdbcUrl url = new JdbcUrl(block.url(), given.with(block.params()).toMap());
    return Engines.find(
            engine -> engine.driver().filter(its -> url.hasScheme(its.scheme())).isPresent())
        .orElse(this)
        .open(url, purpose);
  }
}
