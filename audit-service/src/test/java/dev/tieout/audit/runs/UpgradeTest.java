package dev.tieout.audit.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.messages.WorkId;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

class UpgradeTest {
  @Test
  void aReconciliationThatTheFirstReleaseLeftInFlightIsPlannedAgain() throws SQLException {
    TestDatabase audit = TestServers.postgres().createDatabase();
    migrate(audit, "4");
    audit.execute(
        "INSERT INTO comparison VALUES ('r/0', 'r', 0, 1, '{}', true, 'old', '{}', 2, 1, 9, 3), ('r/1', 'r', 1, 1, '{}', true, '', NULL, 0, 0, 0, 0)",
        """
        INSERT INTO work VALUES
          ('r/0/old/0', 'r/0', 1, 0, 1, '{}', 'DONE', 0, 1, now(), false, 'x', '{}'),
          ('r/0/old/1', 'r/0', 1, 0, 2, '{}', 'ISSUED', 0, 1, now(), false, NULL, NULL),
          ('r/1//', 'r/1', 1, 1, 0, NULL, 'WAITING', 0, 0, NULL, false, NULL, NULL)""",
        "INSERT INTO page VALUES ('r/0/old/0', 'x', 0, '{}')",
        "INSERT INTO early_result VALUES ('r/0/old/1', 'y', '{}')");

    migrate(audit, "latest");

    assertThat(
            texts(audit, "SELECT id || ' ' || state FROM work UNION ALL SELECT work_id FROM page"))
        .containsExactlyInAnyOrder(
            WorkId.planning("r", 0) + " WAITING", WorkId.planning("r", 1) + " WAITING");
    assertThat(
            texts(
                audit,
                "SELECT concat(plan, plan_digest, tasks + tasks_done + differences) FROM comparison"))
        .containsExactly("0", "0");
  }

  private static void migrate(TestDatabase database, String version) {
    Flyway.configure()
        .dataSource(database.jdbcUrl(), database.user(), database.password())
        .target(version)
        .load()
        .migrate();
  }

  private static List<String> texts(TestDatabase database, String sql) throws SQLException {
    List<String> texts = new ArrayList<>();
    try (Connection connection =
            DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
        ResultSet rows = connection.createStatement().executeQuery(sql)) {
      while (rows.next()) {
        texts.add(rows.getString(1));
      }
    }
    return texts;
  }
}
