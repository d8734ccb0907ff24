package dev.tieout.cli.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.standing.Period;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Words;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.SignOffTally;
import dev.tieout.report.nights.Subject;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOPredicate;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The ledger of the command line: plain text in a folder. docs/ledger.md describes the files. */
public final class FolderLedger implements Ledger {
  /** Runs leave the index to its readers, but not so much of it that a reader has to wait. */
  private static final long BYTES_BETWEEN_INDEXING = 1 << 20;

  private final Path folder;
  private final Path entriesFile;
  private final Path indexFolder;
  private final FindingsFolder findings;
  private final LedgerAccess access;
  private final Consumer<String> warnings;
  private volatile boolean indexIsDue;

  public FolderLedger(Path folder, Consumer<String> warnings) {
    this.folder = folder;
    this.warnings = warnings;
    entriesFile = folder.resolve("entries.jsonl");
    indexFolder = folder.resolve("index");
    access = new LedgerAccess(entriesFile);
    findings = new FindingsFolder(folder.resolve("findings"));
  }

  public boolean exists() {
    return !Files.notExists(entriesFile) && Files.isDirectory(folder);
  }

  /** Makes the ledger if there is none, and checks that it can take entries. */
  public void prepare() throws IOException {
    boolean isNew = !exists();
    access.folder(folder);
    appending(EntryFile::head);
    if (isNew) {
      forceFolder(folder);
    }
  }

  public Journals journals() {
    return new Journals(folder.resolve("journal"), access, findings, warnings);
  }

  /** Hands over the entries of a run, newest first. */
  public void entriesOf(String runId, IOConsumer<Entry> visitor) throws IOException {
    entriesOf(runId, null, visitor);
  }

  private void entriesOf(String runId, @Nullable String reconciliation, IOConsumer<Entry> visitor)
      throws IOException {
    search(
        new LedgerQuery(runId, null, reconciliation, null, null, null, null, null),
        (summary, entry) -> {
          Uncheck.accept(visitor, entry);
          return true;
        },
        repair -> {});
  }

  /** Returns once the entry is on disk. Its findings must have been stored. */
  public StoredEntry append(Entry entry) throws IOException {
    // Ctrl-C can cancel thousands at once, and should not wait for the disk each time.
    return append(
        head -> StoredEntry.after(head, entry), entry.report().status() != Status.CANCELLED);
  }

  public StoredEntry append(RepairEntry entry) throws IOException {
    return append(head -> StoredEntry.after(head, entry), true);
  }

  private StoredEntry append(Function<Head, StoredEntry> chained, boolean durably)
      throws IOException {
    return appending(
        file -> {
          StoredEntry stored = chained.apply(file.head());
          file.append(stored, durably);
          long end = file.end() + stored.text().length();
          if (end / BYTES_BETWEEN_INDEXING > file.end() / BYTES_BETWEEN_INDEXING) {
            indexIsDue = true;
          }
          return stored;
        });
  }

  /** Call after a run's last entry. */
  public void indexIfDue() {
    if (indexIsDue) {
      try {
        search(LedgerQuery.ALL, (summary, entry) -> false, repair -> {});
      } catch (IOException e) {
        warnings.accept("the ledger's index was not brought up to date: " + e.getMessage());
      }
    }
  }

  @Override
  public EntryPage history(LedgerQuery query, int limit) throws IOException {
    List<EntrySummary> found = new ArrayList<>();
    List<RepairEntry.Line> repairs = new ArrayList<>();
    search(query, (summary, entry) -> found.add(summary) && found.size() <= limit, repairs::add);
    return found.size() <= limit
        ? new EntryPage(found, null, repairs)
        : new EntryPage(
            found.subList(0, limit), Long.toString(found.get(limit - 1).sequence()), repairs);
  }

  @Override
  public Optional<RunReport> run(String runId) throws IOException {
    Optional<RecordedRun> run = recorded(runId, null);
    if (run.isPresent() && run.get().missing() > 0) {
      warnings.accept(
          "the ledger has no verdict for "
              + Words.count(run.get().missing(), "reconciliation")
              + " of this run: it is still running, was killed, or has a damaged entry");
    }
    return run.map(RecordedRun::report);
  }

  @Override
  public void writeRows(String runId, @Nullable String reconciliation, Path file)
      throws IOException {
    RecordedRun run =
        recorded(runId, reconciliation)
            .orElseThrow(() -> new IOException("the ledger has no run " + runId));
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
      run.writeRows(findings, out);
    }
  }

  @Override
  public void entriesAfter(long sequence, IOPredicate<StoredEntry> wantsMore) throws IOException {
    try (EntryFile file = EntryFile.forReading(entriesFile)) {
      Iterator<StoredEntry> entries = file.entries();
      for (long place = 1; entries.hasNext(); place++) {
        StoredEntry entry = entries.next();
        if (place > sequence && !wantsMore.test(entry)) {
          return;
        }
      }
    }
  }

  @Override
  public void copyFindings(StoredEntry.Link entry, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      findings.copy(entry.findings(), out);
    }
  }

  @Override
  public Verification verify(@Nullable String notedHead) throws IOException {
    return verify(notedHead, entry -> {});
  }

  @Override
  public SignOff signOff(Subject subject, Period period, @Nullable String notedHead)
      throws IOException {
    SignOffTally tally = new SignOffTally(subject, period);
    return tally.finish(verify(notedHead, tally), notedHead, Instant.now());
  }

  private Verification verify(@Nullable String notedHead, Consumer<StoredEntry> sound)
      throws IOException {
    try (EntryFile file = EntryFile.forReading(entriesFile)) {
      return ChainVerifier.verify(
          file.entries(),
          (digest, link) -> findings.copy(link.findings(), digest),
          notedHead,
          sound);
    }
  }

  /** Keeps other threads and processes out. The system frees the lock if its holder is killed. */
  private <T> T appending(IOFunction<EntryFile, T> work) throws IOException {
    // File locks belong to the whole process, so its threads need a lock of their own.
    synchronized (FolderLedger.class) {
      try (FileChannel lock = access.open(folder.resolve("lock"), CREATE, WRITE)) {
        lock.lock();
        try (EntryFile file = EntryFile.forAppending(entriesFile)) {
          return work.apply(file);
        }
      }
    }
  }

  static void forceFolder(Path folder) throws IOException {
    try (FileChannel names = FileChannel.open(folder)) {
      names.force(true);
    }
  }

  private Optional<RecordedRun> recorded(String runId, @Nullable String reconciliation)
      throws IOException {
    List<RecordedRun> run = new ArrayList<>();
    entriesOf(
        runId,
        reconciliation,
        entry -> {
          if (run.isEmpty()) {
            run.add(new RecordedRun(entry));
          } else {
            run.get(0).add(entry);
          }
        });
    return run.stream().findFirst();
  }

  /** Hands over the entries that match, newest first, for as long as the visitor wants more. */
  private void search(
      LedgerQuery query,
      BiPredicate<EntrySummary, Entry> visitor,
      Consumer<RepairEntry.Line> repairs)
      throws IOException {
    if (!exists()) {
      return;
    }
    boolean damaged = false;
    try (EntryFile file = EntryFile.forReading(entriesFile)) {
      LedgerIndex index = new LedgerIndex(indexFolder.resolve("entries"), file);
      if (Files.isWritable(Files.exists(indexFolder) ? indexFolder : folder)) {
        index.save(access);
      }
      boolean wantsMore = true;
      for (var offsets = index.candidates(query); wantsMore && offsets.hasNext(); ) {
        StoredEntry stored = file.at(offsets.nextLong()).stored();
        if (!stored.isUnedited()) {
          damaged = true;
        } else if (stored.repair().isPresent()) {
          stored.repair().get().lines(stored.head(), query).forEach(repairs);
        } else {
          Entry entry = stored.entry();
          EntrySummary summary = EntrySummary.of(stored.head(), entry);
          wantsMore = !query.matches(summary) || visitor.test(summary, entry);
        }
      }
    }
    if (damaged) {
      warnings.accept("entries that were edited are left out; `ledger verify` names the first");
    }
  }
}
