package dev.tieout.cli.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.verdict.ReconciliationReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderLedgerTest {
  private static final int APPENDS = 40;

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();
  private FolderLedger ledger;
  private Path entries;

  /** Another process that appends to the same ledger. */
  static final class Writer {
    public static void main(String[] arguments) throws IOException {
      FolderLedger ledger = new FolderLedger(Path.of(arguments[0]), System.err::println);
      for (int count = 0; count < APPENDS; count++) {
        ledger.append(entry("other", "orders", count));
        ledger.history(LedgerQuery.ALL, 1);
      }
    }
  }

  @BeforeEach
  void open() throws IOException {
    ledger = new FolderLedger(folder, warnings::add);
    ledger.prepare();
    entries = folder.resolve("entries.jsonl");
  }

  @Test
  void processesShareOneChain() throws Exception {
    List<Process> writers = new ArrayList<>();
    for (int count = 0; count < 3; count++) {
      writers.add(
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Writer.class.getName(),
                  folder.toString())
              .start());
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }
    assertThat(ledger.verify(null).intact()).isTrue();
    assertThat(runsOf("orders")).hasSize(3 * APPENDS);
  }

  @Test
  void aKillAtAnyPointOfAWriteLeavesItValid() throws IOException {
    ledger.append(entry("first", "orders", 0));
    int whole = (int) Files.size(entries);
    ledger.append(entry("torn", "orders", 0));
    byte[] both = Files.readAllBytes(entries);
    for (int length = whole; length < both.length - 1; length += 37) {
      Files.write(entries, Arrays.copyOf(both, length));
      assertThat(ledger.verify(null).intact()).isTrue();
      assertThat(runsOf("orders")).containsExactly("first");
      ledger.append(entry("next", "orders", 0));
      assertThat(ledger.verify(null).entries()).isEqualTo(2);
      assertThat(runsOf("orders")).containsExactly("next", "first");
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void anEntryThatLostOnlyItsLineFeedIsKept() throws IOException {
    ledger.append(entry("first", "orders", 0));
    Files.writeString(entries, Files.readString(entries).strip());
    assertThat(runsOf("orders")).containsExactly("first");
    ledger.append(entry("second", "orders", 0));
    assertThat(runsOf("orders")).containsExactly("second", "first");
    assertThat(ledger.verify(null).entries()).isEqualTo(2);
  }

  @Test
  void nothingIsChainedToAnEditedEntry() throws IOException {
    ledger.append(entry("first", "orders", 0));
    Files.writeString(entries, Files.readString(entries).replace("first", "final"));
    assertThatIOException().isThrownBy(ledger::prepare).withMessageContaining("edited");
  }

  @Test
  void theIndexFindsWhatAScanWould() throws IOException {
    Random random = new Random(7);
    List<EntrySummary> all = new ArrayList<>();
    for (int count = 0; count < 200; count++) {
      String table = "s" + random.nextInt(2) + ".t" + random.nextInt(5);
      all.add(0, ledger.append(entry("r" + count / 3, table, random.nextInt(9))).summary());
      LedgerQuery query =
          LedgerQuery.parse(
              random.nextInt(4) == 0 ? "r" + random.nextInt(count + 1) / 3 : null,
              null,
              null,
              random.nextBoolean() ? table.substring(3 * random.nextInt(2)) : null,
              random.nextBoolean() ? "passed" : null,
              random.nextBoolean() ? "1970-01-03" : null,
              random.nextBoolean() ? "1970-01-06" : null);
      if (random.nextInt(3) == 0) {
        assertThat(ledger.history(query, 1000).entries())
            .isEqualTo(all.stream().filter(query::matches).toList());
      }
    }
  }

  @Test
  void aBrokenIndexIsRebuilt() throws IOException {
    Path index = indexOfManyEntries();
    byte[] whole = Files.readAllBytes(index);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(index)))
        .endsWith("------");
    byte[] holed = whole.clone();
    Arrays.fill(holed, 16, 48, (byte) 0);
    for (byte[] broken :
        List.of(
            holed, new byte[0], new byte[whole.length], Arrays.copyOf(whole, whole.length - 1))) {
      Files.write(index, broken);
      assertThat(runsOf("orders")).containsExactly("first");
      assertThat(index).hasBinaryContent(whole);
    }
  }

  @Test
  void entriesThatTheSavedIndexLacksAreFoundAndOthersAreNotRead() throws IOException {
    Path index = indexOfManyEntries();
    long second = Files.size(entries);
    ledger.append(entry("second", "orders", 0));
    LedgerQuery query = LedgerQuery.parse(null, null, null, "orders", null, null, null);
    try (EntryFile file = EntryFile.forReading(entries)) {
      assertThat(new LedgerIndex(index, file).candidates(query))
          .toIterable()
          .containsExactly(second, 0L);
    }
  }

  @Test
  void theIndexOfAnotherLedgerIsNotUsed() throws IOException {
    indexOfManyEntries();
    Files.writeString(entries, "");
    for (int count = 0; count < 150; count++) {
      ledger.append(entry("r" + count, count == 50 ? "orders" : "others", 0));
    }
    assertThat(runsOf("orders")).containsExactly("r50");
  }

  private Path indexOfManyEntries() throws IOException {
    ledger.append(entry("first", "orders", 0));
    for (int count = 0; count < 120; count++) {
      ledger.append(entry("r" + count, "others", 0));
    }
    runsOf("orders");
    return folder.resolve("index/entries");
  }

  private List<String> runsOf(String table) throws IOException {
    LedgerQuery query = LedgerQuery.parse(null, null, null, table, null, null, null);
    return ledger.history(query, 1000).entries().stream().map(EntrySummary::runId).toList();
  }

  private static Entry entry(String runId, String table, int day) {
    // Long enough for some entries to span the blocks in which the file is read.
    String padding = "é".repeat(day == 8 ? 20_000 : 5);
    ReconciliationReport report =
        Json.read(
            """
            {"reconciliation": {"name": "t", "mode": "row_count"}, "status": "%s", "levels": [],
             "rows": [], "warnings": ["%s"], "source": {"table": "%s"}, "target": {}}"""
                .formatted(day % 2 == 0 ? "passed" : "mismatched", padding, table),
            ReconciliationReport.class);
    Instant start = Instant.ofEpochSecond(day * 86_400L);
    return new Entry(
        runId,
        "nightly",
        0,
        1,
        start,
        start,
        "ci",
        "1",
        new FindingsDigest().finish(),
        Json.MAPPER.createObjectNode(),
        report,
        null,
        null,
        null,
        null);
  }
}
