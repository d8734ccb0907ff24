package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void start() {
    session = new Session(folder);
  }

  @Test
  void showsEachTypeOfASuitesConnection() {
    String suite = session.write("suite.yaml", Session.DATABASES + Session.SAME);

    assertThat(session.tieout("doctor", "a", "--suite", suite).exits(0).out())
        .contains("Connected to duckdb")
        .containsPattern("md5 +right")
        .containsPattern("decimal +DECIMAL\\(18,3\\) +pushed down")
        .doesNotContain("streamed", "not tried");
  }

  @Test
  void showsEachColumnOfATableAndNoPassword() {
    TestDatabase database = TestServers.postgres().createDatabase();
    database.execute("CREATE TABLE t AS SELECT 1 AS id, CAST('NaN' AS numeric) AS fee");

    assertThat(session.tieout("doctor", url(database, database.password()), "t").exits(0).out())
        .containsPattern("fee +numeric +pushed down")
        .doesNotContain(":" + database.password());
    assertThat(session.tieout("doctor", url(database, "tr0ub4dor")).exits(2).err())
        .contains("cannot connect")
        .doesNotContain("tr0ub4dor");
  }

  @Test
  void aServerThatHashesWronglyWillStream() throws SQLException {
    String file =
        duckDb(
            "CREATE MACRO md5(t) AS repeat('0', 32); CREATE MACRO sha256(t) AS repeat('0', 64);"
                + " CREATE MACRO hash(t) AS 0");

    assertThat(session.tieout("doctor", file).exits(1).out())
        .containsPattern("md5 +missing or wrong")
        .containsPattern("text +VARCHAR +streamed")
        .contains("No hash passed the probe");
  }

  @Test
  void aTypeWhoseChecksumIsWrongIsStreamed() throws SQLException {
    String file = duckDb("CREATE MACRO hex(bytes) AS '00'");

    assertThat(session.tieout("doctor", file).exits(1).out())
        .containsPattern("binary +BLOB +streamed")
        .containsPattern("text +VARCHAR +pushed down");
  }

  @Test
  void refusesWhatIsNoDatabase() {
    String connections = session.write("c.yaml", "connections: {shop: {duckdb: {}}}");

    assertThat(session.tieout("doctor", "shpo", "--connections", connections).exits(3).err())
        .contains("the connections are shop");
    assertThat(session.tieout("doctor", session.write("a.csv", "id\n1\n")).exits(3).err())
        .contains("takes a database");
  }

  private String duckDb(String script) throws SQLException {
    String file = session.path("odd.duckdb");
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:" + file)) {
      database.createStatement().execute(script);
    }
    return file;
  }

  private static String url(TestDatabase database, String password) {
    return "postgresql://%s:%s@%s:%s/%s?allow_insecure=true"
        .formatted(database.user(), password, database.host(), database.port(), database.name());
  }
}
