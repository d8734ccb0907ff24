package dev.tieout.testservers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class TestServersTest {
  @Test
  void postgresGivesSeparateGuardedDatabasesThatSortByLanguage() throws SQLException {
    assertSeparateAndGuarded(TestServers.postgres());
    assertThat(value(TestServers.postgres().createDatabase(), "SELECT 'a' < 'B'")).isEqualTo("t");
  }

  @Test
  void mariaDbGivesSeparateGuardedDatabasesInAnOddZone() throws SQLException {
    assertSeparateAndGuarded(TestServers.mariaDb());
    assertThat(value(TestServers.mariaDb().createDatabase(), "SELECT @@global.time_zone"))
        .isEqualTo("-03:30");
  }

  private static void assertSeparateAndGuarded(TestServer server) throws SQLException {
    TestDatabase first = server.createDatabase();
    first.execute("CREATE TABLE t (id int); INSERT INTO t VALUES (7)");

    assertThat(value(first, "SELECT id FROM t")).isEqualTo("7");
    assertThatThrownBy(() -> value(server.createDatabase(), "SELECT id FROM t"))
        .isInstanceOf(SQLException.class);
    assertThatThrownBy(() -> DriverManager.getConnection(first.jdbcUrl(), first.user(), "wrong"))
        .isInstanceOfSatisfying(
            SQLException.class, refusal -> assertThat(refusal.getSQLState()).startsWith("28"));
  }

  private static String value(TestDatabase database, String query) throws SQLException {
    try (Connection connection = database.connect();
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      rows.next();
      return rows.getString(1);
    }
  }
}
