package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Standing;
import dev.tieout.report.nights.SignOff;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Row 3 of the target is wrong in x, until a test mends it. */
class StandingTest {
  private static final String SUITE =
      """
      name: nightly
      variables: {first: 1}
      defaults: {source: {connection: db, table: a}, target: {connection: db, table: b}, key_columns: [id]}
      reconciliations:
        orders:
          source: {where: "id >= {{ first }}"}
          target: {where: "id >= {{ first }}"}
        steady: {source: {columns: [id]}, target: {columns: [id]}}
      """;

  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void twoTables() throws SQLException {
    session = new Session(folder);
    execute(
        "CREATE TABLE a AS SELECT range AS id, range AS x, 0 AS y FROM range(1, 9); CREATE TABLE b AS FROM a; CREATE TABLE c AS FROM a; UPDATE b SET x = 0 WHERE id = 3");
    connect("shop");
  }

  @Test
  void onlyAPassThatCoversAMismatchClearsIt() throws Exception {
    run(SUITE, 1);
    run(SUITE, 0, "--var", "first=4");
    run(SUITE.replace("name: nightly", "name: nightly\ntitle: Edited"), 0, "--include", "steady");
    assertThat(orders().standing()).isEqualTo(Outcome.MISMATCHED);

    execute("UPDATE b SET x = id");
    Files.copy(folder.resolve("shop.duckdb"), folder.resolve("staging.duckdb"));
    connect("staging");
    run(SUITE, 0);
    assertThat(orders().standing()).isEqualTo(Outcome.MISMATCHED);

    connect("shop");
    run(SUITE.replaceAll("\\{where.*}", "{}"), 0);
    assertThat(orders().standing()).isEqualTo(Outcome.CLEARED);
  }

  @Test
  void neitherAnOlderRunsRecheckNorACopyOfTheSuiteEndsIt() throws SQLException {
    String narrow = SUITE.replace("{where:", "{exclude_columns: [x], where:");
    execute("UPDATE b SET y = 1");
    String older = run(narrow, 1, "-o", "json").report().runId();
    execute("UPDATE b SET y = 0");
    String wide = run(SUITE, 1, "-o", "json").report().runId();

    session.withLedger("recheck", older).exits(0);
    session
        .withLedger(
            "run",
            session.write("draft.yaml", narrow),
            "--connections",
            session.path("connections.yaml"))
        .exits(0);

    assertThat(orders().open())
        .extracting(Standing.Night::runId, Standing.Night::differences)
        .containsExactly(tuple(wide, 1L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {where:      | {exclude_columns: [x], where:                                   | it no longer compares x
      id >=        | id - 3 >=                                                       | keeps other rows
      {first: 1}   | {first: 4}                                                      | keeps other rows
      table: b     | table: c                                                        | the target is main.c, and was main.b
      [id]}\\nrec  | [id], mode: row_count}\\nrec                                    | only counts or totals
      [id]}\\nrec  | [id], accept: [{key: {id: 3}, columns: [x], reason: r}]}\\nrec  | accepted rows
      """)
  void anEditThatStopsLookingRedefinesAndSaysHow(String before, String after, String change) {
    run(SUITE, 1);
    run(SUITE.replace(before.translateEscapes(), after.translateEscapes()), 0);

    assertThat(orders().standing()).isEqualTo(Outcome.REDEFINED);
    assertThat(orders().redefinitions())
        .singleElement()
        .extracting(SignOff.Redefinition::change)
        .asString()
        .contains(change);
    assertThat(session.withLedger("ledger", "report", "--suite", "nightly").out())
        .contains(change, "never shown to be mended");
  }

  @Test
  void aTableThatTheSuiteDropsIsRedefined() {
    run(SUITE, 1);
    run(SUITE.replace("orders:", "renamed:"), 0, "--include", "steady");

    assertThat(orders().redefinitions())
        .extracting(SignOff.Redefinition::change)
        .containsExactly("the suite no longer names it");
  }

  @Test
  void aTableThatNoRunIncludedIsNeverChecked() {
    run(SUITE, 0, "--include", "steady");

    assertThat(orders().standing()).isEqualTo(Outcome.NEVER_CHECKED);
    assertThat(session.withLedger("ledger", "report", "--suite", "nightly").out())
        .contains("1 of 2 tables ended", "1 table never checked", "verify --ledger ");
  }

  @Test
  void aSearchFindsATableHoweverItWasSpelt() {
    int suite = 0;
    for (String source :
        List.of("table: a", "table: main.A", "table: '[a]'", "query: SELECT t.* FROM a t")) {
      run(
          "name: s%s\nreconciliations: {r: {source: {connection: db, %s}, target: {connection: db, table: c}}}"
              .formatted(suite++, source),
          0);
    }
    run(SUITE.replace("table: a", "table: c"), 1);

    for (String name : List.of("a", "main.a", "\"A\"", "[main].[a]")) {
      assertThat(
              Json.read(
                      session.withLedger("history", "--table", name, "-o", "json").out(),
                      EntryPage.class)
                  .entries())
          .as(name)
          .hasSize(4);
    }
    assertThat(session.withLedger("history", "--table", "a").out())
        .contains("row_checksum", "a query of main.a in " + session.path("shop.duckdb"));
    assertThat(signOff("--table", "main.a").tables())
        .extracting(SignOff.Table::suite)
        .containsExactly("s0", "s1", "s2", "s3");
  }

  @Test
  void aReportOnATableSeesThatTheSuiteHasLeftIt() {
    run(SUITE, 1);
    run(SUITE.replace("table: b", "table: c"), 0);

    assertThat(signOff("--table", "b").tables())
        .extracting(SignOff.Table::standing)
        .containsExactly(Outcome.REDEFINED, Outcome.PASSED);
  }

  @Test
  void aDrillIsMarkedAndCountsForNothing() throws SQLException {
    run(
        SUITE.replace(
            "[id]}\nrec",
            "[id], mode: aggregate, aggregate: {measures: [{column: x, function: SUM}]}}\nrec"),
        1,
        "--include",
        "orders");
    assertThat(
            session.withLedger("drill-deeper", "latest", "--add-group-column", "z").exits(3).err())
        .contains("no column z; it has id, x, y");
    session.withLedger("drill-deeper", "latest", "--add-group-column", "y").exits(1);
    execute("UPDATE b SET x = id");
    session.withLedger("recheck", "latest").exits(0);

    assertThat(session.withLedger("history").out())
        .containsSubsequence("orders (recheck of a drill)", "orders (drill)");
    assertThat(orders().standing()).isEqualTo(Outcome.MISMATCHED);
    assertThat(session.withLedger("ledger", "report", "--suite", "nightly").out())
        .contains("2 drills left out");
  }

  @Test
  void totalsCoverOnlyWhatTheirFirstGroupsDo() throws SQLException {
    execute("UPDATE b SET x = x + 3 WHERE id = 4");
    String totals =
        SUITE.replace(
            "[id]}\nrec",
            "[id], mode: aggregate, aggregate: {measures: [{column: x, function: SUM}], group_columns: [id]}}\nrec");
    run(totals, 1, "--include", "orders");
    run(totals.replace("id >= ", "id>="), 0, "--include", "orders", "--var", "first=5");
    assertThat(orders().standing()).isEqualTo(Outcome.MISMATCHED);

    run(totals.replace("group_columns: [id]", "group_columns: [y, id]"), 0, "--include", "orders");
    assertThat(orders().standing()).isEqualTo(Outcome.REDEFINED);
  }

  @Test
  void aHeadWithOneWrongDigitIsCalledMistyped() {
    run(SUITE, 1);
    String head = signOff("--suite", "nightly").chain().head();

    assertThat(
            session
                .withLedger(
                    "ledger",
                    "verify",
                    "--head",
                    (head.startsWith("0") ? "1" : "0") + head.substring(1))
                .exits(1)
                .out())
        .contains("probably mistyped: entry 2")
        .doesNotContain("DAMAGED");
  }

  private Session.Outcome run(String suite, int exitCode, String... flags) {
    return session
        .run(
            suite,
            Stream.concat(
                    Stream.of("--connections", session.path("connections.yaml")), Stream.of(flags))
                .toArray(String[]::new))
        .exits(exitCode);
  }

  private SignOff signOff(String flag, String name) {
    return Json.read(
        session.withLedger("ledger", "report", flag, name, "-o", "json").exits(0).out(),
        SignOff.class);
  }

  private SignOff.Table orders() {
    return signOff("--suite", "nightly").tables().get(0);
  }

  private void connect(String database) {
    session.write(
        "connections.yaml", "connections: {db: {duckdb: {database: " + database + ".duckdb}}}");
  }

  private void execute(String sql) throws SQLException {
    try (Connection database =
        DriverManager.getConnection("jdbc:duckdb:" + session.path("shop.duckdb"))) {
      database.createStatement().execute(sql);
    }
  }
}
