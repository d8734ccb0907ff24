package dev.tieout.engines;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.connection.UrlSecrets;
import dev.tieout.core.failure.Failure;
import dev.tieout.engines.bigquery.BigQueryConnector;
import dev.tieout.engines.clickhouse.ClickHouseConnector;
import dev.tieout.engines.db2.Db2Connector;
import dev.tieout.engines.duckdb.DuckDbDialect;
import dev.tieout.engines.files.FileDialect;
import dev.tieout.engines.jdbc.GenericDialect;
import dev.tieout.engines.mariadb.MariaDbConnector;
import dev.tieout.engines.oracle.OracleConnector;
import dev.tieout.engines.postgres.PostgresConnector;
import dev.tieout.engines.redshift.RedshiftConnector;
import dev.tieout.engines.snowflake.SnowflakeConnector;
import dev.tieout.engines.spark.DatabricksConnector;
import dev.tieout.engines.spark.SparkConnector;
import dev.tieout.engines.sql.Connector;
import dev.tieout.engines.sql.DriverSettings;
import dev.tieout.engines.sql.Endpoint;
import dev.tieout.engines.sqlite.SqliteConnector;
import dev.tieout.engines.sqlserver.FabricConnector;
import dev.tieout.engines.sqlserver.MsSqlConnector;
import dev.tieout.engines.trino.AthenaConnector;
import dev.tieout.engines.trino.TrinoConnector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where a connection's engine block leads. A new engine is one more connector here. */
final class Endpoints {
  static final List<Connector<?>> CONNECTORS =
      List.of(
          new PostgresConnector(),
          new MariaDbConnector(),
          new SqliteConnector(),
          new SnowflakeConnector(),
          new TrinoConnector(),
          new AthenaConnector(),
          new SparkConnector(),
          new DatabricksConnector(),
          new MsSqlConnector(),
          new FabricConnector(),
          new OracleConnector(),
          new Db2Connector(),
          new RedshiftConnector(),
          new BigQueryConnector(),
          new ClickHouseConnector());

  /** A URL's scheme, and its host and path without the user or any parameter. */
  private static final Pattern ADDRESS =
      Pattern.compile("(jdbc:\\w+):(?:.*@)?/*?(/?[\\w.:\\[\\]/-]*)", Pattern.DOTALL);

  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile(
          "(?i)(?:pass\\w*|pwd|secret|token|key(?:_base64)?)=([^&;]+)|(?://[^/:@]*:|:\\w+/)([^@]+)@");

  /** These drivers take such a user and password for a host and port, and print them as that. */
  private static final Pattern USER_BEFORE_HOST =
      Pattern.compile("jdbc:(?:postgresql|mariadb|snowflake|redshift):(?:\\w+:)?//[^=]*@");

  private Endpoints() {}

  static Endpoint of(Database database, boolean writable, boolean forService) {
    if (database instanceof Database.MySql mySql) {
      return of(new Database.MariaDb(mySql.server()), writable, forService);
    }
    if (database instanceof Database.File file) {
      return FileDialect.endpoint(file, forService);
    }
    if (database instanceof Database.DuckDb duckDb) {
      if (forService && duckDb.inMemory()) {
        throw new Failure("the services cannot share a :memory: database");
      }
      return DuckDbDialect.endpoint(duckDb, writable, forService);
    }
    if (database instanceof Database.Jdbc jdbc) {
      return byUrl(jdbc, writable, forService);
    }
    return CONNECTORS.stream()
        .filter(connector -> connector.serves(database))
        .findFirst()
        .orElseThrow()
        .open(database, writable);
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
    Map<String, Secret> given =
        new DriverSettings()
            .set("user", jdbc.username())
            .set("password", jdbc.password())
            .with(jdbc.params())
            .toMap();
    List<Secret> secrets = new ArrayList<>(List.of(Secret.of(url)));
    PASSWORD_IN_URL
        .matcher(url)
        .results()
        .forEach(
            found -> secrets.add(Secret.of(requireNonNullElse(found.group(1), found.group(2)))));
    return CONNECTORS.stream()
        .filter(connector -> connector.serves(url))
        .findFirst()
        .map(connector -> connector.openUrl(address(url), url, given))
        .orElseGet(
            () ->
                new Endpoint(
                    new GenericDialect(),
                    address(url),
                    null,
                    Secret.of(url),
                    given,
                    Endpoint.secretsOf(given)))
        .hiding(secrets);
  }

  private static String address(String withSecrets) {
    String url = UrlSecrets.removedFrom(withSecrets);
    Matcher address = ADDRESS.matcher(url.split("[?;]", 2)[0]);
    boolean userAfterParameters = url.indexOf('@') > url.split("[?;]", 2)[0].length();
    if (!address.lookingAt()) {
      return "jdbc";
    }
    return userAfterParameters ? address.group(1) : address.group(1) + ":" + address.group(2);
  }
}
