package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvExportTest {
  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void oneRun() {
    session = new Session(folder);
    session.run(Session.DATABASES + Session.DIFFERS + Session.SAME).exits(1);
  }

  @Test
  void hasEveryFindingAndARowForWhatPassed() throws SQLException {
    export("ledger").exits(0);

    assertThat(select("concat_ws(' ', table_pair, layer, status, kind, key, columns)"))
        .containsExactlyInAnyOrder(
            "a.t -> b.t hash mismatched MODIFIED {\"id\":\"2\"} [\"n\"]",
            "a.t -> b.t hash mismatched MISSING_IN_TARGET {\"id\":\"3\"}",
            "a.t -> b.t hash mismatched MISSING_IN_SOURCE {\"id\":\"4\"}",
            "a.same -> b.same hash passed");
  }

  @Test
  void addsOnlyWhatIsNewOfEachLedger() throws SQLException {
    export("ledger").exits(0);
    String broken =
        "  broken: {source: {query: \"SELECT error('=1+1\\n\\\"x') AS id\"}, target: {table: same}}\n";
    session
        .tieout(
            "run",
            session.write("other.yaml", Session.DATABASES + broken),
            "--ledger",
            session.path("other"))
        .exits(2);
    export("other").exits(0);
    session.run(Session.DATABASES + Session.SAME).exits(0);

    assertThat(export("ledger").exits(0).out()).contains("Added 1 entry");
    assertThat(export("ledger").exits(0).out()).contains("Nothing new");
    assertThat(export("other").exits(0).out()).contains("Nothing new");
    assertThat(select("status")).hasSize(6).endsWith("failed", "passed");
  }

  @Test
  void exportsNothingOfADamagedLedger() throws IOException {
    try (Stream<Path> findings = Files.list(folder.resolve("ledger/findings"))) {
      Path file = findings.findFirst().orElseThrow();
      Files.writeString(file, Files.readString(file).replace("\"2\"", "\"9\""));
    }

    assertThat(export("ledger").exits(2).err()).contains("were altered");
    assertThat(folder.resolve("audit.csv")).doesNotExist();
  }

  @Test
  void noticesALedgerThatWasCutShortSinceTheLastExport() throws IOException {
    export("ledger").exits(0);
    Path entries = folder.resolve("ledger/entries.jsonl");
    Files.writeString(entries, Files.readAllLines(entries).get(0) + "\n");
    session.run(Session.DATABASES + Session.SAME).exits(0);

    assertThat(export("ledger").exits(2).err())
        .contains("entry 2 is not the one that was exported");
  }

  @Test
  void leavesAnotherFileAlone() {
    session.write("audit.csv", "id,name\n1,x\n");

    assertThat(export("ledger").exits(2).err()).contains("is not an export of tieout");
    assertThat(folder.resolve("audit.csv")).hasContent("id,name\n1,x\n");
  }

  private Session.Outcome export(String ledger) {
    return session.tieout(
        "ledger",
        "export",
        "--format",
        "csv",
        "--to",
        session.path("audit.csv"),
        "--ledger",
        session.path(ledger));
  }

  private List<String> select(String expression) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet rows =
            duckDb
                .createStatement()
                .executeQuery(
                    "SELECT " + expression + " FROM '" + session.path("audit.csv") + "'")) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
