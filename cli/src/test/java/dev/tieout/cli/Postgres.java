package dev.tieout.cli;

import dev.tieout.testservers.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Suites and questions for a test database. */
final class Postgres {
  private Postgres() {}

  /** The start of a suite whose datasets are both in the database, which it calls db. */
  static String suite(TestDatabase database) {
    return """
        connections:
          db:
            postgres: %s
        defaults:
          source: {connection: db}
          target: {connection: db}
          key_columns: [id]
          error_handling: {max_retries: 0}
        """
        .formatted(block(database));
  }

  static String block(TestDatabase at) {
    return "{host: %s, port: %s, database: %s, username: %s, password: \"%s\", allow_insecure: true}"
        .formatted(at.host(), at.port(), at.name(), at.user(), at.password());
  }

  static long count(TestDatabase database, String from) throws SQLException {
    try (Connection connection = database.connect();
        ResultSet rows =
            connection.createStatement().executeQuery("SELECT count(*) FROM " + from)) {
      rows.next();
      return rows.getLong(1);
    }
  }
}
