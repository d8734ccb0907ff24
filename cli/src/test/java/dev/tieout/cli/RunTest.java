package dev.tieout.cli;

import static dev.tieout.cli.Session.BROKEN;
import static dev.tieout.cli.Session.DATABASES;
import static dev.tieout.cli.Session.DIFFERS;
import static dev.tieout.cli.Session.SAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.Session.Outcome;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void open() {
    session = new Session(folder);
  }

  @Test
  void theExitCodeFollowsTheWorstVerdict() {
    assertThat(session.run(DATABASES + SAME).exits(0).out())
        .startsWith("PASSED  same  5 rows match");
    assertThat(session.run(DATABASES + SAME + DIFFERS).exits(1).out()).startsWith("MISMATCHED");
    RunReport report =
        session.run(DATABASES + BROKEN + SAME + DIFFERS, "-o", "json").exits(2).report();
    assertThat(report.reconciliations())
        .extracting(ReconciliationReport::status)
        .containsExactly(Status.FAILED, Status.PASSED, Status.MISMATCHED);
  }

  @Test
  void failOnChoosesTheStatusesThatExitOne() {
    String near =
        """
          near:
            source: {table: t, where: id < 3}
            target: {table: t, where: id < 3}
            comparison: {columns: [{column: n, tolerance: {absolute: 1}}]}
        """;
    session.run(DATABASES + near).exits(0);
    session.run(DATABASES + near + DIFFERS, "--fail-on", "WITHIN_THRESHOLD").exits(1);
    session.run(DATABASES + DIFFERS, "--fail-on", "failed").exits(0);
    session.run(DATABASES + BROKEN, "--fail-on", "mismatched").exits(2);
  }

  @Test
  void writesEveryRowThoughTheReportListsFew() throws IOException {
    String many =
        """
          many:
            source: {query: "SELECT range AS id, 0 AS n FROM range(30000)"}
            target: {query: "SELECT range AS id, range % 2 AS n FROM range(30000)"}
            reporting: {sample_limit: 3}
        """;
    Outcome outcome =
        session
            .run(
                DATABASES + many,
                "-o",
                "json",
                "--rows-out",
                session.path("rows.csv"),
                "--audit-log",
                session.path("logs") + "/")
            .exits(1);
    assertThat(outcome.report().reconciliations().get(0).rows().sample()).hasSize(3);
    assertThat(Files.readAllLines(folder.resolve("rows.csv")))
        .hasSize(15_001)
        .doesNotHaveDuplicates()
        .contains("many,hash,MODIFIED,1,29999,n,,");
    assertThat(folder.resolve("logs").resolve(outcome.report().runId() + ".json"))
        .hasContent(outcome.out());
  }

  @Test
  void noDrillNamesNoRowsAndSaysHowToFindThem() {
    assertThat(
            session.run(DATABASES + DIFFERS, "--no-drill", "--var", "who=it's me").exits(1).out())
        .contains(
            "tieout run " + session.path("suite.yaml") + " --var 'who=it'\\''s me' --ledger ");
    RunReport report = session.run(DATABASES + DIFFERS, "--no-drill", "-o", "json").report();
    assertThat(report.reconciliations().get(0).rows().summary()).isNull();
  }

  @Test
  void theSuggestedCommandsWork() {
    List<String> lines = session.run(DATABASES + DIFFERS).out().lines().toList();
    String command =
        lines.get(lines.size() - 3).strip().replace("--rows-out ", "--rows-out " + folder + "/");
    session.tieout(command.substring("tieout ".length()).split(" ")).exits(0);
    assertThat(folder).isDirectoryContaining("glob:**.csv");
    session
        .tieout(lines.get(lines.size() - 1).strip().substring("tieout ".length()).split(" "))
        .exits(1);
  }

  @Test
  void takesTheCommandsAndFlagsOfSynqRecon() {
    String suite = session.write("suite.yaml", DATABASES + DIFFERS + SAME);
    session.withLedger("run-check", suite, "--no-report", "--include", "same").exits(0);
    session
        .withLedger("-o", "json", "run", suite, "--auto-drill", "--concurrency", "1")
        .exits(1)
        .report();
    assertThat(
            session
                .withLedger("run-drill", suite, "--threshold", "1", "--timeout", "1m")
                .exits(1)
                .err())
        .contains("no effect");
  }

  @Test
  void coloursOnlyATerminalThatWantsIt() {
    assertThat(session.run(DATABASES + SAME).out()).doesNotContain("\u001b");
    session.onTerminal = true;
    assertThat(session.withLedger("show", "latest").out()).startsWith("\u001b[1;32mPASSED");
    session.environment.put("NO_COLOR", "1");
    assertThat(session.withLedger("show", "latest").out()).doesNotContain("\u001b");
  }

  @Test
  void countOnlyKeepsKeysOutOfEveryOutput() throws IOException {
    String hidden =
        """
          hidden:
            source: {query: "SELECT 'se' || 'cret' AS id"}
            target: {query: "SELECT 'other' AS id"}
            reporting: {level: count_only}
        """;
    Outcome outcome =
        session.run(DATABASES + hidden, "--rows-out", session.path("rows.csv")).exits(1);
    assertThat(
            List.of(
                outcome.out() + outcome.err(),
                Files.readString(folder.resolve("rows.csv")),
                Files.readString(folder.resolve("ledger/entries.jsonl"))))
        .noneMatch(text -> text.contains("secret"));
    assertThat(folder.resolve("ledger/findings")).doesNotExist();
  }

  @Test
  void manyReconciliationsComeOutInTheSuitesOrder() {
    List<String> names = IntStream.range(0, 30).mapToObj(number -> "t" + number).toList();
    String all =
        names.stream()
            .map(
                name ->
                    "  "
                        + name
                        + ": {source: {query: 'SELECT range AS id FROM range(1000)'}, target: {table: same}}\n")
            .collect(Collectors.joining());
    RunReport report = session.run(DATABASES + all, "-o", "json").exits(1).report();
    assertThat(report.reconciliations())
        .allMatch(each -> each.rows().sample().size() == 995)
        .extracting(each -> each.reconciliation().name())
        .isEqualTo(names);
  }
}
