package dev.tieout.engines;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Failure;
import dev.tieout.core.suite.Database;
import dev.tieout.core.suite.Secret;
import dev.tieout.engines.duckdb.DuckDbDialect;
import dev.tieout.engines.jdbc.GenericDialect;
import dev.tieout.engines.mariadb.MariaDbDialect;
import dev.tieout.engines.postgres.PostgresDialect;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.Endpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the dialect for a connection's engine block. A new engine is added here. */
final class Endpoints {
  /** A URL's scheme, and its host and path without the user or any parameter. */
  private static final Pattern ADDRESS =
      Pattern.compile("(jdbc:\\w+):(?:.*@)?/*?(/?[\\w.:\\[\\]/-]*)", Pattern.DOTALL);

  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile("(?i)(?:pass\\w*|pwd|secret|token)=([^&;]+)|(?://[^/:@]*:|:\\w+/)([^@]+)@");

  /** These drivers take such a user and password for a host and port, and print them as that. */
  private static final Pattern USER_BEFORE_HOST =
      Pattern.compile("jdbc:(?:postgresql|mariadb):(?:\\w+:)?//[^=]*@");

  /** Held, or its level would be forgotten. It prints a malformed URL whole, password and all. */
  private static final Logger POSTGRES_LOG = Logger.getLogger("org.postgresql");

  private Endpoints() {}

  static Endpoint of(Database database, boolean writable, boolean forService) {
    if (database instanceof Database.Postgres postgres) {
      return PostgresDialect.endpoint(postgres);
    }
    if (database instanceof Database.MariaDb mariaDb) {
      return MariaDbDialect.endpoint(mariaDb.server());
    }
    if (database instanceof Database.MySql mySql) {
      return MariaDbDialect.endpoint(mySql.server());
    }
    if (database instanceof Database.DuckDb duckDb) {
      if (forService && duckDb.inMemory()) {
        throw new Failure("the services cannot share a :memory: database");
      }
      return DuckDbDialect.endpoint(duckDb, writable, forService);
    }
    return byUrl((Database.Jdbc) database, writable, forService);
  }

  /** A URL of an engine that has a dialect gets that dialect. */
  private static Endpoint byUrl(Database.Jdbc jdbc, boolean writable, boolean forService) {
    String url = jdbc.url().reveal().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    if (url.startsWith("jdbc:duckdb:")) {
      String path = url.substring("jdbc:duckdb:".length());
      if (path.contains("?")) {
        throw new Failure("a DuckDB URL takes a path and no parameters");
      }
      return of(
          new Database.DuckDb(path.isEmpty() ? Database.DuckDb.MEMORY : path),
          writable,
          forService);
    }
    if (USER_BEFORE_HOST.matcher(url).lookingAt()) {
      throw new Failure("the driver takes no USER:PASSWORD@ in its URL; set username and password");
    }
    Map<String, Secret> properties = new HashMap<>();
    Dialect dialect = new GenericDialect();
    String driver = null;
    if (url.startsWith("jdbc:postgresql:")) {
      dialect = new PostgresDialect();
      driver = PostgresDialect.DRIVER;
      POSTGRES_LOG.setLevel(Level.OFF);
    } else if (url.startsWith("jdbc:mariadb:")) {
      dialect = new MariaDbDialect();
      driver = MariaDbDialect.DRIVER;
      MariaDbDialect.DRIVER_SETTINGS.forEach(
          (name, value) -> properties.put(name, Secret.of(value)));
    }
    if (jdbc.username() != null) {
      properties.put("user", Secret.of(jdbc.username()));
    }
    if (!jdbc.password().equals(Secret.EMPTY)) {
      properties.put("password", jdbc.password());
    }
    properties.putAll(jdbc.params());
    List<Secret> secrets = new ArrayList<>(List.of(Secret.of(url)));
    secrets.addAll(Endpoint.secretsOf(properties));
    PASSWORD_IN_URL
        .matcher(url)
        .results()
        .forEach(
            found -> secrets.add(Secret.of(requireNonNullElse(found.group(1), found.group(2)))));
    return new Endpoint(dialect, address(url), driver, Secret.of(url), properties, secrets);
  }

  private static String address(String url) {
    Matcher address = ADDRESS.matcher(url.split("[?;]", 2)[0]);
    boolean userAfterParameters = url.indexOf('@') > url.split("[?;]", 2)[0].length();
    if (!address.lookingAt()) {
      return "jdbc";
    }
    return userAfterParameters ? address.group(1) : address.group(1) + ":" + address.group(2);
  }
}
