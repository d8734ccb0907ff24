package dev.tieout.cli;

import static dev.tieout.cli.Session.DATABASES;
import static dev.tieout.cli.Session.DIFFERS;
import static dev.tieout.cli.Session.SAME;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.cli.results.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command says beside a verdict, and whom it lets read it. */
class VerdictTest {
  private static final String PART =
      "  part: {source: {table: t, columns: [id], where: id < 3}, target: {table: t, columns: [id], where: id < 3}}\n";

  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void open() {
    session = new Session(folder);
  }

  @Test
  void coverageStandsBesideEveryVerdict() {
    String covered = "2 rows match in 1 of 2 columns, filtered rows only";
    for (String format : List.of("table", "html", "junit")) {
      assertThat(session.run("name: night\n" + DATABASES + PART, "-o", format).exits(0).out())
          .contains(covered);
    }
    assertThat(session.withLedger("history").exits(0).out()).contains(covered);
    assertThat(session.withLedger("ledger", "report", "--suite", "night").exits(0).out())
        .contains(covered);
  }

  @Test
  void aPartialPassIsListedAmongManyWholeOnes() {
    String many =
        IntStream.range(0, 25)
            .mapToObj(n -> SAME.replaceFirst("same", "same" + n))
            .collect(joining());

    assertThat(session.run(DATABASES + many + PART).exits(0).out())
        .contains("26 passed; 1 compared only in part", "1 of 2 columns", "and 25 more passed");
  }

  @Test
  void aStricterGateStillStopsAMismatch() {
    session.run(DATABASES + DIFFERS, "--fail-on", "within_threshold").exits(1);
  }

  @Test
  void aVerdictThatTheLedgerCouldNotTakeIsNoPass() {
    String damage =
        "  same: {source: {table: same}, target: {table: same}, setup: {a: \"COPY (SELECT '{}') TO '%s' (FORMAT csv, HEADER false, USE_TMP_FILE false)\"}}\n";

    String out =
        session
            .run(DATABASES + damage.formatted(session.path("ledger/entries.jsonl")))
            .exits(2)
            .out();

    assertThat(out)
        .startsWith("FAILED")
        .contains("the ledger could not be written")
        .doesNotContain("PASSED");
  }

  @Test
  void rowsWithoutAKeyAreStoredAsDigests() throws IOException {
    session
        .run(
            DATABASES + DIFFERS.replace("}}", "}, key_columns: []}"),
            "--rows-out",
            session.path("rows.csv"))
        .exits(1);

    assertThat(Files.readAllLines(folder.resolve("rows.csv")))
        .hasSize(5)
        .first()
        .asString()
        .contains(",key.row_digest,");
  }

  @Test
  void whatARunWritesIsItsOwnersAlone() throws IOException {
    session
        .run(
            DATABASES + DIFFERS,
            "--rows-out",
            session.path("rows.csv"),
            "--audit-log",
            session.path("audit.json"))
        .exits(1);

    try (Stream<Path> written =
        Files.walk(folder).skip(1).filter(file -> !file.endsWith("suite.yaml"))) {
      assertThat(written)
          .hasSizeGreaterThan(6)
          .allSatisfy(file -> assertThat(permissions(file)).endsWith("------"));
    }
  }

  @Test
  void filesThatWereOpenedToOthersStaySo() throws IOException {
    session.run(DATABASES + SAME, "--rows-out", session.path("rows.csv")).exits(0);
    for (String name : List.of("rows.csv", "ledger/entries.jsonl")) {
      Files.setPosixFilePermissions(
          folder.resolve(name), PosixFilePermissions.fromString("rw-r-----"));
    }
    // The umask applies to what is new.
    boolean groupMayRead = permissions(Files.createFile(folder.resolve("plain"))).charAt(3) == 'r';

    session.run(DATABASES + DIFFERS, "--rows-out", session.path("rows.csv")).exits(1);

    assertThat(permissions(folder.resolve("rows.csv"))).isEqualTo("rw-r-----");
    assertThat(permissions(folder.resolve("ledger/findings")))
        .isEqualTo(groupMayRead ? "rwxr-x---" : "rwx------");
  }

  @Test
  void aWriteThatBreaksOffLeavesTheLastFile() throws IOException {
    Path file = Files.writeString(folder.resolve("rows.csv"), "last night's rows");

    assertThatThrownBy(
            () ->
                WholeFile.write(
                    file,
                    draft -> {
                      Files.writeString(draft, "half of ton");
                      throw new IOException("No space left on device");
                    }))
        .hasMessageContaining("No space");

    assertThat(file).hasContent("last night's rows");
    assertThat(folder.toFile().list()).containsExactly("rows.csv");
  }

  private static String permissions(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
