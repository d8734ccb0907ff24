package dev.tieout.cli;

import static dev.tieout.cli.Session.BROKEN;
import static dev.tieout.cli.Session.DATABASES;
import static dev.tieout.cli.Session.DIFFERS;
import static dev.tieout.cli.Session.SAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.Session.Outcome;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerCommandsTest {
  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void open() {
    session = new Session(folder);
  }

  @Test
  void showRepeatsARunFromTheLedgerOrFromItsAuditLog() {
    String log = session.path("audit.json");
    Outcome run =
        session.run(
            DATABASES + DIFFERS + SAME + BROKEN,
            "-o",
            "json",
            "--audit-log",
            log,
            "--rows-out",
            session.path("then.csv"));
    assertThat(session.withLedger("show", run.report().runId(), "-o", "json").exits(0).out())
        .isEqualTo(run.out());
    assertThat(
            session
                .withLedger("show", log, "-o", "json", "--rows-out", session.path("now.csv"))
                .exits(0)
                .out())
        .isEqualTo(run.out());
    assertThat(folder.resolve("now.csv")).hasSameBinaryContentAs(folder.resolve("then.csv"));
    assertThat(session.withLedger("show", "latest", "--reconciliation", "same").exits(0).out())
        .startsWith("PASSED");
  }

  @Test
  void historyFiltersAndListsTheNewestFirst() {
    session.run(DATABASES + DIFFERS);
    session.run(DATABASES + SAME);
    session.run(DATABASES + BROKEN);
    assertThat(history()).containsExactly("broken", "same", "differs");
    assertThat(history("--table", "T")).containsExactly("broken", "differs");
    assertThat(history("--table", "t", "--status", "mismatched")).containsExactly("differs");
    assertThat(history("--suite", "suite", "--limit", "1")).containsExactly("broken");
    assertThat(history("--reconciliation", "same", "--since", "2020-01-01"))
        .containsExactly("same");
    assertThat(history("--until", "2020-01-01")).isEmpty();
    assertThat(session.withLedger("history").exits(0).out())
        .contains("3 rows differ", "5 rows match");
  }

  @Test
  void anEditedVerdictIsNamedAndNeverShown() throws IOException {
    String runId =
        session
            .run(DATABASES + DIFFERS + SAME, "-o", "json", "--concurrency", "1")
            .report()
            .runId();
    session.withLedger("history").exits(0);
    Path entries = folder.resolve("ledger/entries.jsonl");
    Files.writeString(
        entries, Files.readString(entries).replace("\"mismatched\"", "\"passed\"    "));
    assertThat(session.withLedger("ledger", "verify").exits(1).out())
        .contains("entry 1 was edited");
    Outcome shown = session.withLedger("show", runId);
    assertThat(shown.out()).doesNotStartWith("PASSED");
    assertThat(shown.err()).contains("edited");
  }

  @Test
  void alteredFindingsAreNamedAndNeverExported() throws IOException {
    session.run(DATABASES + DIFFERS);
    try (Stream<Path> files = Files.list(folder.resolve("ledger/findings"))) {
      Path file = files.findFirst().orElseThrow();
      Files.write(file, Files.readAllLines(file).subList(1, 3));
    }
    assertThat(session.withLedger("ledger", "verify").exits(1).out())
        .contains("findings of entry 1");
    assertThat(
            session
                .withLedger("show", "latest", "--rows-out", session.path("rows.csv"))
                .exits(2)
                .err())
        .contains("altered");
  }

  @Test
  void aNotedHeadCatchesALedgerCutShort() throws IOException {
    session.run(DATABASES + SAME + DIFFERS);
    String json = session.withLedger("ledger", "verify", "-o", "json").exits(0).out();
    String head = Json.read(json, Verification.class).head();
    session.withLedger("ledger", "verify", "--head", head).exits(0);
    Path entries = folder.resolve("ledger/entries.jsonl");
    Files.write(entries, Files.readAllLines(entries).subList(0, 1));
    session.withLedger("ledger", "verify").exits(0);
    session.withLedger("ledger", "verify", "--head", head).exits(1);
    assertThat(session.withLedger("show", "latest", "-o", "json").report().status())
        .isEqualTo(Status.FAILED);
  }

  @Test
  void refusesWhatIsNotThere() {
    assertThat(session.withLedger("ledger", "verify").exits(3).err()).contains("no ledger");
    session.run(DATABASES + SAME);
    session.withLedger("ledger", "verify", "--head", "abc").exits(3);
    session.withLedger("history", "--since", "yesterday").exits(3);
    session.withLedger("show", "20200101-000000-aaaaaa").exits(3);
    session.withLedger("show", session.path("suite.yaml")).exits(3);
    session.withLedger("show", session.write("other.json", "{\"a\": 1}")).exits(3);
  }

  private List<String> history(String... flags) {
    List<String> arguments = new ArrayList<>(List.of("history", "-o", "json"));
    arguments.addAll(List.of(flags));
    String json = session.withLedger(arguments.toArray(String[]::new)).exits(0).out();
    return Json.read(json, EntryPage.class).entries().stream()
        .map(EntrySummary::reconciliation)
        .toList();
  }
}
