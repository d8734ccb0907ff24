package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.localstack.Programs;
import dev.tieout.testservers.HeavyServers;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A throwaway database of one of the engines that repairs are applied to. */
record RepairedDatabase(Brand brand, @Nullable TestDatabase server, Path file) {
  enum Brand {
    POSTGRES,
    MARIADB,
    DUCKDB,
    SQLITE
  }

  static RepairedDatabase of(Brand brand, Path folder, String... statements) {
    TestDatabase server =
        switch (brand) {
          case POSTGRES -> TestServers.postgres().createDatabase();
          case MARIADB -> TestServers.mariaDb().createDatabase();
          case DUCKDB, SQLITE -> null;
        };
    RepairedDatabase database =
        new RepairedDatabase(brand, server, folder.resolve("d" + UUID.randomUUID() + ".db"));
    database.execute(statements);
    return database;
  }

  /** It goes by MariaDB's spellings. */
  static RepairedDatabase mySql(int version, Path folder) {
    TestDatabase at = HeavyServers.mySql(version);
    String url = at.jdbcUrl() + (at.jdbcUrl().contains("?") ? "&" : "?") + "allowMultiQueries=true";
    return new RepairedDatabase(
        Brand.MARIADB,
        new TestDatabase(at.host(), at.port(), at.name(), at.user(), at.password(), url),
        folder.resolve("script.sql"));
  }

  /** A suite whose reconciliations compare table t by {@code id}, unless they say more. */
  static String suite(RepairedDatabase source, RepairedDatabase target, String reconciliations) {
    return """
        connections: {source: %s, target: %s}
        defaults: {source: {connection: source, table: t}, target: {connection: target, table: t}, key_columns: [id]}
        reconciliations: {%s}
        """
        .formatted(source.block(), target.block(), reconciliations);
  }

  String block() {
    return "{%s: %s}"
        .formatted(
            engine(), server == null ? "{database: '" + file + "'}" : Postgres.block(server));
  }

  Connection connect() throws SQLException {
    return server == null
        ? DriverManager.getConnection("jdbc:" + engine() + ":" + file)
        : server.connect();
  }

  void execute(String... scripts) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (brand == Brand.MARIADB) {
        statement.execute(
            "SET time_zone = '+00:00', sql_mode = 'NO_BACKSLASH_ESCAPES,NO_AUTO_VALUE_ON_ZERO'");
      }
      for (String script : scripts) {
        if (brand == Brand.SQLITE) {
          statement.executeUpdate(script);
        } else {
          statement.execute(script);
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Each row with a bar between its values, in the order of that text. */
  List<String> rows(String query) {
    try (Connection connection = connect();
        ResultSet result = connection.createStatement().executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows.stream().sorted().toList();
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /**
   * Runs a script in a server's own client, under settings that would misread a careless literal.
   */
  void runScript(String script) throws IOException, InterruptedException {
    if (server == null) {
      execute(script);
      return;
    }
    List<Path> found = Programs.find(brand == Brand.POSTGRES ? "psql" : "mariadb", List.of());
    assumeTrue(
        !found.isEmpty() || Boolean.getBoolean("tieout.requireServers"),
        "the client of " + engine() + " is not installed");
    ProcessBuilder client =
        new ProcessBuilder(found.get(0).toString())
            .redirectInput(Files.writeString(file, script).toFile())
            .redirectErrorStream(true);
    client
        .command()
        .addAll(
            brand == Brand.POSTGRES
                ? List.of("-Xq", "-v", "ON_ERROR_STOP=1", server.url())
                : List.of(
                    "--no-defaults",
                    "--default-character-set=latin1",
                    "--init-command=SET time_zone = '+05:45', sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI'",
                    "-h" + server.host(),
                    "-P" + server.port(),
                    "-u" + server.user(),
                    "-p" + server.password(),
                    server.name()));
    client.environment().put("PGCLIENTENCODING", "LATIN1");
    client
        .environment()
        .put(
            "PGOPTIONS",
            "-c standard_conforming_strings=off -c DateStyle=SQL,DMY -c IntervalStyle=sql_standard -c extra_float_digits=-5 -c search_path=pg_catalog");
    Process process = client.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private String engine() {
    return brand.name().toLowerCase(Locale.ROOT);
  }
}
