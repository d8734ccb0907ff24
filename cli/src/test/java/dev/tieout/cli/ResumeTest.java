package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class ResumeTest {
  /** Reading a row of it fails while the row is barred. */
  private static final String TABLES =
      """
      CREATE TABLE a (id int PRIMARY KEY, n int);
      INSERT INTO a SELECT i, i FROM generate_series(1, 20000) i;
      CREATE TABLE b (LIKE a INCLUDING ALL);
      INSERT INTO b SELECT id, CASE WHEN id % 1000 = 0 THEN 0 ELSE n END FROM a;
      CREATE TABLE barred AS SELECT 15000 AS id;
      CREATE VIEW guarded AS SELECT id, n / (CASE WHEN id = (SELECT max(id) FROM barred) THEN 0 ELSE 1 END) AS n FROM a;
      CREATE TABLE c AS SELECT 1 AS id, 1 AS n;
      CREATE TABLE d AS SELECT 1 AS id, 2 AS n;
      ANALYZE
      """;

  private static final String LARGE =
      "  large: {source: {table: guarded}, target: {table: b}, bisection: {threshold: 64}}\n";
  private static final String SMALL = "  small: {source: {table: c}, target: {table: d}}\n";

  private final TestDatabase database = TestServers.postgres().createDatabase();
  private Session session;
  private Path folder;

  @BeforeEach
  void makeTables(@TempDir Path temporary) {
    folder = temporary;
    session = new Session(folder);
    database.execute(TABLES);
  }

  @Test
  void finishedSegmentsAndTablesAreNotReadAgainAndEachDifferenceCountsOnce() throws Exception {
    RunReport first = failingRun(SMALL + LARGE);
    // Only what was not read before can show these.
    database.execute(
        "DELETE FROM barred; UPDATE b SET n = id WHERE id IN (1000, 20000); UPDATE d SET n = 1");

    RunReport resumed = resume("--rows-out", session.path("rows.csv")).exits(1).report();

    assertThat(resumed.parent())
        .isEqualTo(new Parent(first.runId(), Parent.Relation.RESUME, false));
    assertThat(resumed.reconciliations())
        .extracting(report -> report.rows().summary().modified())
        .containsExactly(1L, 19L);
    assertThat(resumed.reconciliations())
        .extracting(report -> report.terms().resumed().whole())
        .containsExactly(true, false);
    assertThat(resumed.reconciliations().get(1).source().count()).isEqualTo(20_000);
    assertThat(resumed.oldestRead()).contains(first.startedAt());
    assertThat(Files.readAllLines(folder.resolve("rows.csv"))).hasSize(21).doesNotHaveDuplicates();
    assertThat(folder.resolve("ledger/journal")).isEmptyDirectory();
    session.withLedger("ledger", "verify").exits(0);
    assertThat(resume().exits(3).err()).contains("nothing to resume", "mismatched");
  }

  @Test
  void aResumedRunCanFailAndBeResumedInTurn() {
    String first = failingRun(LARGE).runId();
    database.execute("UPDATE barred SET id = 19000");
    String second = resume().exits(2).report().runId();
    database.execute("DELETE FROM barred; UPDATE b SET n = id WHERE id IN (1000, 16000)");

    assertThat(session.withLedger("resume", first).exits(3).err()).contains(second);
    assertThat(modified(resume().exits(1))).isEqualTo(20);
  }

  @Test
  void aTableWhoseColumnsChangedStartsAgain() {
    failingRun(LARGE);
    database.execute(
        "DELETE FROM barred; UPDATE b SET n = id WHERE id = 1000; ALTER TABLE b ALTER n TYPE bigint");

    Session.Outcome resumed = resume().exits(1);

    assertThat(modified(resumed)).isEqualTo(19);
    assertThat(resumed.report().oldestRead()).isEmpty();
  }

  @Test
  void aFinishedTableIsComparedAgainIfItsColumnsChanged() {
    database.execute("UPDATE d SET n = 1");
    failingRun(SMALL + LARGE);
    database.execute("DELETE FROM barred; ALTER TABLE d ALTER n TYPE bigint USING 5");

    assertThat(modified(resume().exits(1))).isEqualTo(1);
  }

  @Test
  void aVerdictOutlastsAResumedRunThatReachedNoDatabase() throws IOException {
    failingRun(SMALL + LARGE);
    database.execute("DELETE FROM barred; UPDATE d SET n = 1");
    String suite = Files.readString(folder.resolve("suite.yaml"));
    session.write("suite.yaml", suite.replace(database.password(), "wrong"));
    resume().exits(2);
    session.write("suite.yaml", suite);

    assertThat(resume().exits(1).report().reconciliations())
        .extracting(report -> report.terms().resumed().whole())
        .containsExactly(true, false);
  }

  @Test
  void itExitsAsTheFirstRunWasToldTo() {
    database.execute("UPDATE b SET n = id + 1");
    String tolerant =
        LARGE.replace(
            "bisection:",
            "comparison: {columns: [{column: n, tolerance: {absolute: 1}}]}, bisection:");
    session
        .run(
            Postgres.suite(database) + "reconciliations:\n" + tolerant,
            "--fail-on",
            "within_threshold")
        .exits(2);
    database.execute("DELETE FROM barred");

    assertThat(resume().exits(1).report().status()).isEqualTo(Status.WITHIN_THRESHOLD);
  }

  @Test
  void whateverIsTornOffTheJournalIsReadAgain() throws Exception {
    Random random = new Random(19);
    for (String name : List.of("0.jsonl", "0.findings", "0.jsonl")) {
      database.execute("INSERT INTO barred VALUES (15000)");
      Path file = folder.resolve("ledger/journal").resolve(failingRun(LARGE).runId()).resolve(name);
      byte[] whole = Files.readAllBytes(file);
      Files.write(file, Arrays.copyOf(whole, random.nextInt(whole.length)));
      database.execute("DELETE FROM barred");

      assertThat(resume().exits(1).report().reconciliations().get(0).rows().sample())
          .extracting(row -> row.key().get("id"))
          .isEqualTo(IntStream.rangeClosed(1, 20).mapToObj(n -> n + "000").toList());
    }
  }

  @Test
  void aResumedPassClearsItsOwnFailureButNothingFoundSinceItsFirstRowsWereRead() {
    database.execute("UPDATE b SET n = id");
    failingRun(LARGE);
    database.execute("DELETE FROM barred");
    resume().exits(0);
    assertThat(standing()).isEqualTo("cleared");

    database.execute("INSERT INTO barred VALUES (15000)");
    String failed = failingRun(LARGE).runId();
    database.execute("DELETE FROM barred; UPDATE b SET n = 0 WHERE id = 1");
    run(LARGE).exits(1);
    session.withLedger("resume", failed).exits(0);

    assertThat(standing()).isEqualTo("mismatched");
  }

  @Test
  void aKilledDiffGoesOnWithoutItsPasswordOnDisk() throws Exception {
    Process diff =
        session.start(
            "diff", database.url(), "a", database.url(), "b", "--rows-per-second", "3000");
    try {
      while (journalled() < 3 && diff.isAlive()) {
        Thread.sleep(100);
      }
      assertThat(resume().exits(3).err()).contains("is still going");
    } finally {
      diff.destroyForcibly().waitFor();
    }
    try (Stream<Path> files = Files.walk(folder.resolve("ledger"))) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content().doesNotContain(database.password()));
    }
    session.environment.put("TIEOUT_SOURCE_PASSWORD", database.password());
    session.environment.put("TIEOUT_TARGET_PASSWORD", database.password());

    Session.Outcome resumed = resume().exits(1);

    assertThat(modified(resumed)).isEqualTo(20);
    assertThat(resumed.report().oldestRead()).isPresent();
    assertThat(resumed.err()).contains("3,000 rows a second");
  }

  @Test
  void recheckingRowsReadsOnlyThoseAndPassesNoTable() {
    database.execute(
        "DELETE FROM barred; DELETE FROM b WHERE id = 7; INSERT INTO b VALUES (-1, 0)");
    run(LARGE).exits(1);
    database.execute(
        "UPDATE b SET n = id WHERE id > 1000; DELETE FROM b WHERE id = -1; UPDATE b SET n = 0 WHERE id = 5");

    ReconciliationReport some = recheckRows().exits(1).report().reconciliations().get(0);
    assertThat(some.rows().sample())
        .extracting(row -> row.key().get("id"))
        .containsExactly("7", "1000");
    assertThat(some.source().rowsFetched()).isEqualTo(21);

    database.execute("UPDATE b SET n = id WHERE id = 1000; INSERT INTO b VALUES (7, 7)");
    assertThat(session.withLedger("recheck", "latest", "--rows").exits(0).out())
        .contains("2 rows match; listed rows only");
    assertThat(standing()).isEqualTo("mismatched");
    assertThat(modified(session.withLedger("recheck", "latest", "-o", "json").exits(1)))
        .isEqualTo(1);
  }

  @Test
  void rowsAreNotRecheckedPastATableThatNamedNone() {
    failingRun(SMALL + LARGE);

    assertThat(recheckRows().exits(3).err()).contains("large", "failed");
    assertThat(
            modified(
                session
                    .withLedger("recheck", "latest", "--rows", "--exclude", "large", "-o", "json")
                    .exits(1)))
        .isEqualTo(1);
  }

  private long journalled() throws IOException {
    if (!Files.exists(folder.resolve("ledger/journal"))) {
      return 0;
    }
    try (Stream<Path> files = Files.walk(folder.resolve("ledger/journal"))) {
      return files
          .filter(file -> file.endsWith("0.jsonl"))
          .mapToLong(file -> Uncheck.get(() -> Files.readAllLines(file)).size())
          .sum();
    } catch (UncheckedIOException renamedMeanwhile) {
      return 0;
    }
  }

  private String standing() {
    return Json.read(
            session.withLedger("ledger", "report", "--suite", "suite", "-o", "json").out(),
            JsonNode.class)
        .at("/tables/0/standing")
        .asText();
  }

  private RunReport failingRun(String reconciliations) {
    return run(reconciliations).exits(2).report();
  }

  /** One task at a time, so that they end in the order of their keys. */
  private Session.Outcome run(String reconciliations) {
    return session.run(
        Postgres.suite(database).replace("    postgres:", "    parallelism: 1\n    postgres:")
            + "reconciliations:\n"
            + reconciliations,
        "-o",
        "json");
  }

  private Session.Outcome resume(String... flags) {
    return session.withLedger(
        Stream.concat(Stream.of("resume", "latest", "-o", "json"), Stream.of(flags))
            .toArray(String[]::new));
  }

  private Session.Outcome recheckRows() {
    return session.withLedger("recheck", "latest", "--rows", "-o", "json");
  }

  private static long modified(Session.Outcome outcome) {
    return outcome.report().reconciliations().get(0).rows().summary().modified();
  }
}
