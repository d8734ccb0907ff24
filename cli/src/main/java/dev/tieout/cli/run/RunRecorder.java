package dev.tieout.cli.run;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.ledger.Journals;
import dev.tieout.cli.ledger.RecordedRun;
import dev.tieout.cli.ledger.RunJournal;
import dev.tieout.cli.ledger.TableJournal;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Names a run, enters each verdict in the ledger as it comes, and gathers the run's report. */
public final class RunRecorder implements AutoCloseable {
  private static final long SIX_BASE_36_DIGITS = 36L * 36 * 36 * 36 * 36 * 36;

  private final LocalRun run;
  private final FolderLedger ledger;
  private final String version;
  private final Instant startedAt = now();
  private final String runId = newRunId(startedAt);
  private final RunJournal journal;
  private final Set<Integer> carried = new HashSet<>();
  private @Nullable RecordedRun recorded;
  private Status worst = Status.PASSED;
  private @Nullable String ledgerError;

  public RunRecorder(LocalRun run, boolean drill, FolderLedger ledger, String version)
      throws IOException {
    this.run = run;
    this.ledger = ledger;
    this.version = version;
    Journals.Found earlier =
        run.kind() instanceof LocalRun.Resumed resumed ? resumed.journal() : null;
    journal = earlier == null ? ledger.journals().create(runId) : earlier.journal();
    if (run.kind() instanceof LocalRun.Resumed) {
      ledger.entriesOf(requireNonNull(run.parent()).runId(), this::carryOver);
    }
    journal.keep(() -> heading(drill, earlier));
  }

  @Override
  public synchronized void close() throws IOException {
    if (recorded != null && recorded.isComplete() && worst.compareTo(Status.FAILED) < 0) {
      journal.finish();
    }
    journal.close();
  }

  /** Why some verdict is missing from the ledger, if one is. */
  public synchronized Optional<String> ledgerError() {
    return Optional.ofNullable(ledgerError);
  }

  /** Whether the run that this one resumes has reached the verdict already. */
  boolean hasCarriedOver(int position) {
    return carried.contains(position);
  }

  TableJournal journal(int position) {
    return journal.table(position);
  }

  /** A verdict that the ledger cannot take fails, and keeps its evidence. */
  void record(int position, ReconciliationReport reached) {
    TableJournal table = journal(position);
    ReconciliationReport report =
        table
            .resumedFrom()
            .map(oldest -> reached.with(new ReconciliationReport.Resumed(oldest, false)))
            .orElse(reached);
    // What a broken comparison found is no evidence.
    if (report.status().compareTo(Status.FAILED) >= 0) {
      table.spool().keep(List.of());
    }
    journal.ended(position, enter(position, report, table.spool()::store).hasVerdict());
  }

  private void carryOver(Entry earlier) {
    if (earlier.hasVerdict() && carried.add(earlier.position())) {
      enter(earlier.position(), earlier.carriedOver(), earlier::findings);
    }
  }

  private Entry enter(
      int position, ReconciliationReport report, IOSupplier<FindingsDigest.Value> findings) {
    Entry entry = entry(position, report, new FindingsDigest().finish());
    String error = null;
    try {
      entry = entry(position, report, findings.get());
      ledger.append(entry);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      error = ErrorText.describe(e);
      if (report.status().compareTo(Status.FAILED) < 0) {
        String why =
            "the ledger could not be written, so this comparison is not on record: " + error;
        entry = entry(position, report.asFailed(why), entry.findings());
      }
    }
    synchronized (this) {
      if (recorded == null) {
        recorded = new RecordedRun(entry);
      } else {
        recorded.add(entry);
      }
      worst = worst.worst(entry.report().status());
      ledgerError = ledgerError == null ? error : ledgerError;
    }
    return entry;
  }

  private RunJournal.Heading heading(boolean drill, Journals.@Nullable Found earlier)
      throws IOException {
    Long rate = earlier == null ? null : earlier.heading().rowsPerSecond();
    Origin draft = earlier == null ? null : earlier.heading().draft();
    if (run.kind() instanceof LocalRun.Diff diff) {
      rate = diff.rowsPerSecond();
      draft =
          run.origin() == null ? diff.origin().apply(journal.keepSuite(diff.suite().get())) : null;
    }
    return new RunJournal.Heading(
        version,
        runId,
        run.suite().name(),
        startedAt,
        drill,
        run.parent(),
        run.origin(),
        rate,
        draft,
        run.suite().reconciliations());
  }

  synchronized Status worst() {
    return worst;
  }

  synchronized RunReport report() {
    return requireNonNull(recorded).report();
  }

  private Entry entry(int position, ReconciliationReport report, FindingsDigest.Value findings) {
    Suite suite = run.suite();
    return new Entry(
        runId,
        suite.name(),
        position,
        suite.reconciliations().size(),
        startedAt,
        now(),
        System.getProperty("user.name"),
        version,
        findings,
        Entry.definitionOf(suite.reconciliations().get(position)),
        report,
        run.parent(),
        run.origin(),
        run.parent() == null
            ? Edition.stamp(suite.edition(), position, report.reconciliation().name())
            : null);
  }

  private static Instant now() {
    return Instant.ofEpochMilli(System.currentTimeMillis());
  }

  /** Such as {@code 20260131-061500-k3f9x2}. A secure random number would slow the start. */
  private static String newRunId(Instant startedAt) {
    String time = startedAt.toString().substring(0, 19).replaceAll("[-:]", "").replace('T', '-');
    long random = SIX_BASE_36_DIGITS + ThreadLocalRandom.current().nextLong(SIX_BASE_36_DIGITS);
    return time + "-" + Long.toString(random, 36).substring(1);
  }
}
