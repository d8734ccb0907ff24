package dev.tieout.localstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresServerTest {
  @Test
  void theEmbeddedBuildKeepsItsDataAndItsVersion(@TempDir Path folder) throws Exception {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    Path home = folder.resolve("with space");
    Path jar = EmbeddedPostgres.onClassPath();

    PostgresServer first = PostgresServer.in(home, List.of(), jar, List.of());
    assertThat(ask(first, folder, "CREATE TABLE kept AS SELECT 'row' AS word", "SHOW fsync"))
        .isEqualTo("on");

    List<PostgresBuild> newer = List.of(new PostgresBuild(folder.resolve("newer"), 99));
    PostgresServer second = PostgresServer.in(home, newer, jar, List.of());
    assertThat(ask(second, folder, "SELECT 1", "SELECT word FROM kept")).isEqualTo("row");

    Files.writeString(home.resolve("data/PG_VERSION"), "11\n");
    assertThatThrownBy(() -> PostgresServer.in(home, newer, jar, List.of()))
        .isInstanceOf(StackException.class)
        .hasMessageContaining("made by PostgreSQL 11, which is not installed");
  }

  private static String ask(PostgresServer server, Path folder, String preparation, String query)
      throws Exception {
    ServerProcess process = ServerProcess.start(server, folder.resolve("log"));
    try {
      process.awaitReady();
      return ask(server, preparation, query);
    } finally {
      process.stop();
    }
  }

  private static String ask(PostgresServer server, String preparation, String query)
      throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                server.jdbcUrl("postgres"), PostgresServer.USER, server.password());
        Statement statement = connection.createStatement()) {
      statement.execute(preparation);
      ResultSet rows = statement.executeQuery(query);
      rows.next();
      return rows.getString(1);
    }
  }
}
