package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.Session.Outcome;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.RunReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecheckTest {
  private static final String SALES =
      """
      defaults: {source: {connection: db}, target: {connection: db}}
      reconciliations:
        sales: {source: {table: a, where: "id <= {{ last }}"}, target: {table: b, where: "id <= {{ last }}"}, key_columns: [id]}
        same: {source: {table: a}, target: {query: FROM a}, key_columns: [id]}
        total:
          source: {table: a}
          target: {table: b}
          mode: aggregate
          aggregate: {measures: [{column: amount, function: SUM}], thresholds: {absolute: 0.10000000000000000001}}
      """;

  @TempDir Path folder;
  private Session session;
  private String connections;

  @BeforeEach
  void twoTablesThatDifferInRowsTwoAndFour() throws SQLException {
    session = new Session(folder);
    connections = "connections: {db: {duckdb: {database: shop.duckdb}}}\n";
    execute(
        "CREATE TABLE a AS FROM (VALUES (1, 'n', 10), (2, 'n', 20), (3, 's', 30), (4, 'e', 40)) v(id, region, amount);"
            + "CREATE TABLE b AS FROM a; UPDATE b SET amount = amount + 1 WHERE id IN (2, 4)");
  }

  @Test
  void warnsWhereAConnectionNowLeadsToAnotherDatabase() throws IOException {
    RunReport first = firstRun();
    Files.copy(folder.resolve("shop.duckdb"), folder.resolve("staging.duckdb"));
    session.write("suite.yaml", connections.replace("shop", "staging") + SALES);

    assertThat(session.withLedger("recheck", first.runId()).exits(1).err())
        .containsPattern("connection db was .*shop.duckdb in run .*, and is .*staging.duckdb now");
  }

  @Test
  void aSuggestedCommandShowsNoSecretVariable() {
    String out =
        session
            .run(connections + SALES, "--var", "last=3", "--var", "api_token=hunter2", "--no-drill")
            .exits(1)
            .out();

    assertThat(out).contains("--var last=3 --var 'api_token=********'").doesNotContain("hunter2");
  }

  @Test
  void runsWhatDidNotPassAsItWasDefinedThen() throws SQLException {
    RunReport first = firstRun();
    execute("UPDATE b SET amount = 20 WHERE id = 2");
    session.write("suite.yaml", connections + SALES.replace("table: b", "table: a"));

    RunReport again = session.withLedger("recheck", first.runId(), "-o", "json").exits(1).report();

    assertThat(again.parent()).isEqualTo(new Parent(first.runId(), Parent.Relation.RECHECK, false));
    assertThat(verdicts(again)).containsExactly("sales passed", "total mismatched");
    assertThat(again.definitions()).containsExactly(first.definitions().get(1));
    assertThat(session.withLedger("show", "latest").out())
        .contains("a recheck of " + first.runId());
  }

  @Test
  void anAuditLogNeedsNeitherItsLedgerNorItsSuite() throws Exception {
    firstRun("--audit-log", session.path("audit.json"));
    Files.delete(folder.resolve("suite.yaml"));
    execute("UPDATE b SET amount = id * 10");
    String[] recheck = {
      "recheck", session.path("audit.json"), "--ledger", session.path("other"), "-o", "json"
    };

    assertThat(session.tieout(recheck).exits(3).err())
        .contains("suite.yaml is gone", "--connections FILE", "defines db");
    List<String> named = new ArrayList<>(List.of(recheck));
    named.addAll(List.of("--connections", session.write("moved.yaml", connections)));
    assertThat(verdicts(session.tieout(named.toArray(String[]::new)).exits(0).report()))
        .containsExactly("sales passed", "total passed");
  }

  @Test
  void setupRunsAgainForDatabasesInMemory() {
    session.run(Session.DATABASES + Session.DIFFERS + Session.SAME).exits(1);

    RunReport again = session.withLedger("recheck", "latest", "-o", "json").exits(1).report();

    assertThat(verdicts(again)).containsExactly("differs mismatched");
  }

  @Test
  void aRunThatPassedLeavesNothingToDo() {
    session.run(Session.DATABASES + Session.SAME).exits(0);

    assertThat(session.withLedger("recheck", "latest").exits(0).err())
        .contains("nothing to recheck");
    assertThat(session.withLedger("drill-deeper", "latest").exits(0).err())
        .contains("nothing to drill");
  }

  @Test
  void drillsAWholeTableTotalByTheAddedColumn() {
    String first = firstRun().runId();

    RunReport deeper =
        session
            .withLedger("drill-deeper", first, "--add-group-column", "region", "-o", "json")
            .exits(1)
            .report();

    assertThat(deeper.parent()).isEqualTo(new Parent(first, Parent.Relation.DRILL_DEEPER, false));
    assertThat(verdicts(deeper)).containsExactly("total mismatched");
    assertThat(deeper.reconciliations().get(0).totals().groups())
        .extracting(group -> group.key().get("region"))
        .containsExactly("e", "n");
    assertThat(
            session
                .withLedger("drill-deeper", "latest", "--add-group-column", "REGION")
                .exits(3)
                .err())
        .contains("already grouped");
  }

  @Test
  void drillsToTheRowsAfterARunThatDidNot() {
    assertThat(
            firstRun("--no-drill", "--include", "sales").reconciliations().get(0).rows().sample())
        .isEmpty();

    assertThat(
            session
                .withLedger("drill-deeper", "latest", "-o", "json")
                .exits(1)
                .report()
                .reconciliations()
                .get(0)
                .rows()
                .sample())
        .hasSize(1);
    assertThat(
            session
                .withLedger("drill-deeper", "latest", "--add-group-column", "region")
                .exits(3)
                .err())
        .contains("aggregate or parity");
  }

  @Test
  void whatCannotBeRecheckedIsRefusedWithWhatToPass() throws IOException {
    Outcome first =
        session.run(
            connections + SALES, "--var", "last=3", "--var", "api_token=hunter2", "-o", "json");
    assertThat(first.out() + Files.readString(folder.resolve("ledger/entries.jsonl")))
        .doesNotContain("hunter2");
    String later = session.write("later.json", "{\"format\": 2, \"status\": {}}");
    String unknownSetting =
        session.write(
            "setting.json",
            first.out().replaceFirst("\"min_rows\"", "\"only_on\": 1, \"min_rows\""));

    assertThat(session.withLedger("recheck", "nope").exits(3).err())
        .contains("no run 'nope'", "history");
    assertThat(session.withLedger("recheck", later).exits(3).err())
        .contains("a later tieout", "use that version");
    assertThat(session.withLedger("recheck", unknownSetting).exits(3).err())
        .contains("a later tieout");
    assertThat(session.withLedger("recheck", "latest", "--include", "totl").exits(3).err())
        .contains("did you mean \"total\"");
    assertThat(session.withLedger("recheck", "latest", "--var", "last=1").exits(3).err())
        .contains("stay as they were");
  }

  private RunReport firstRun(String... flags) {
    List<String> all = new ArrayList<>(List.of("--var", "last=3", "-o", "json"));
    all.addAll(List.of(flags));
    return session.run(connections + SALES, all.toArray(String[]::new)).exits(1).report();
  }

  private static List<String> verdicts(RunReport run) {
    return run.reconciliations().stream()
        .map(each -> each.reconciliation().name() + " " + each.status().label())
        .toList();
  }

  private void execute(String sql) throws SQLException {
    try (Connection database =
        DriverManager.getConnection("jdbc:duckdb:" + session.path("shop.duckdb"))) {
      database.createStatement().execute(sql);
    }
  }
}
