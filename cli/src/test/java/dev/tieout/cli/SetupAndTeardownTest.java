package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetupAndTeardownTest {
  private static final String RECONCILE_T =
      "reconciliations: {t: {source: {table: t}, target: {query: SELECT id + 0 AS id FROM t}}}\n";
  private static final String RECONCILE_NOTHING = RECONCILE_T.replace("table: t", "table: nothing");
  private static final String AROUND =
      "setup: {db: CREATE TABLE t (id int)}\nteardown: {db: DROP TABLE t}\n";

  @TempDir Path folder;
  private final TestDatabase database = TestServers.postgres().createDatabase();
  private Session session;

  @BeforeEach
  void open() {
    session = new Session(folder);
  }

  @Test
  void teardownFollowsAVerdict() throws SQLException {
    run(AROUND + RECONCILE_T, 0);
    assertThat(tables()).isZero();
  }

  @Test
  void aFailureIsLeftForInspectionUnlessTheSuiteSaysOtherwise() throws SQLException {
    run(AROUND + "teardown_on_failure: true\n" + RECONCILE_NOTHING, 2);
    assertThat(tables()).isZero();
    run(AROUND + RECONCILE_NOTHING, 2);
    assertThat(tables()).isOne();
  }

  @Test
  void aSetupErrorFailsTheRunUnlessIgnored() {
    String setup = "setup: {db: [DROP TABLE absent, CREATE TABLE t (id int)]}\n";
    assertThat(run(setup + RECONCILE_T, 2).get(0).error()).contains("setup failed", "absent");
    assertThat(run(setup + "ignore_setup_errors: true\n" + RECONCILE_T, 0).get(0).warnings())
        .anyMatch(warning -> warning.contains("absent"));
  }

  @Test
  void reconciliationsWithTheirOwnSetupTakeTurns() {
    String own =
        """
        reconciliations:
          first: &own
            source: {table: t}
            target: {query: SELECT id + 0 AS id FROM t}
            setup: {db: CREATE TABLE t (id int)}
            teardown: {db: [DROP TABLE absent, DROP TABLE t]}
          broken: {source: {table: t}, target: {query: SELECT id + 0 AS id FROM t}, setup: {db: nonsense}}
          second: *own
          third: *own
        """;
    List<ReconciliationReport> reports = run(own, 2);
    assertThat(reports)
        .extracting(ReconciliationReport::status)
        .containsExactly(Status.PASSED, Status.FAILED, Status.PASSED, Status.PASSED);
    assertThat(reports.get(0).warnings())
        .anyMatch(warning -> warning.startsWith("teardown failed"));
  }

  @Test
  void readsAScriptAsWindowsSavesIt() throws IOException {
    Files.writeString(
        folder.resolve("setup.sql"),
        "\uFEFF-- café\r\nCREATE TABLE t (id int);\r\nINSERT INTO t VALUES (1);\r\n",
        StandardCharsets.UTF_16LE);
    assertThat(run("setup_file: {db: setup.sql}\n" + RECONCILE_T, 0).get(0).source().count())
        .isOne();
  }

  @Test
  void checkConfigRunsNoSetup() throws SQLException {
    String suite = session.write("suite.yaml", Postgres.suite(database) + AROUND + RECONCILE_T);
    assertThat(session.tieout("check-config", suite, "--db").exits(2).out())
        .contains("t: FAILED", "setup did not run");
    assertThat(tables()).isZero();
  }

  private List<ReconciliationReport> run(String rest, int exitCode) {
    return session
        .run(Postgres.suite(database) + rest, "-o", "json")
        .exits(exitCode)
        .report()
        .reconciliations();
  }

  private long tables() throws SQLException {
    return Postgres.count(database, "pg_tables WHERE schemaname = 'public'");
  }
}
