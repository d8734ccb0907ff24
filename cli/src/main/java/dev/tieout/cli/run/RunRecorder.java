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
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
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
  private final Map<Integer, Entry> earlierVerdicts = new ConcurrentHashMap<>();
  private @Nullable RecordedRun recorded;
  private Status worst = Status.PASSED;
  private @Nullable String ledgerError;

  public RunRecorder(
      LocalRun run, boolean drill, List<Status> failOn, FolderLedger ledger, String version)
      throws IOException {
    this.run = run;
    this.ledger = ledger;
    this.version = version;
    Journals.Found earlier =
        run.kind() instanceof LocalRun.Resumed resumed ? resumed.journal() : null;
    journal = earlier == null ? ledger.journals().create(runId) : earlier.journal();
    if (run.kind() instanceof LocalRun.Resumed) {
      findVerdicts(requireNonNull(run.parent()));
    }
    journal.keep(() -> heading(drill, failOn, earlier));
  }

  @Override
  public synchronized void close() throws IOException {
    if (recorded != null && recorded.isComplete() && worst.isSettled()) {
      journal.finish();
    }
    journal.close();
  }

  /** Why some verdict is missing from the ledger, if one is. */
  public synchronized Optional<String> ledgerError() {
    return Optional.ofNullable(ledgerError);
  }

  /**
   * Enters the verdict of a run that this one resumes, if there is one and its fingerprint passes
   * the test.
   */
  Optional<Status> carryOver(int position, Predicate<String> holds) {
    Entry earlier = earlierVerdicts.remove(position);
    if (earlier == null || earlier.fingerprint() == null || !holds.test(earlier.fingerprint())) {
      return Optional.empty();
    }
    Entry entered =
        enter(position, earlier.carriedOver(), earlier::findings, earlier.fingerprint());
    journal.ended(position, entered.hasVerdict());
    return Optional.of(entered.report().status());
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
    if (!report.status().isSettled()) {
      table.spool().keep(List.of());
    }
    journal.ended(
        position, enter(position, report, table.spool()::store, table.fingerprint()).hasVerdict());
  }

  /**
   * A resumed run may have failed before it could carry them over, so its own parent counts too.
   */
  private void findVerdicts(Parent resumed) throws IOException {
    AtomicReference<@Nullable Parent> above = new AtomicReference<>();
    ledger.entriesOf(
        resumed.runId(),
        entry -> {
          above.set(entry.parent());
          if (entry.hasVerdict()) {
            earlierVerdicts.putIfAbsent(entry.position(), entry);
          }
        });
    Parent next = above.get();
    if (next == null
        && run.kind() instanceof LocalRun.Resumed own
        && own.journal() != null
        && own.journal().heading().runId().equals(resumed.runId())) {
      next = own.journal().heading().parent();
    }
    if (next != null && next.relation() == Parent.Relation.RESUME) {
      findVerdicts(next);
    }
  }

  private Entry enter(
      int position,
      ReconciliationReport report,
      IOSupplier<FindingsDigest.Value> findings,
      @Nullable String fingerprint) {
    Entry entry = entry(position, report, new FindingsDigest().finish(), null);
    String error = null;
    try {
      entry = entry(position, report, findings.get(), fingerprint);
      ledger.append(entry);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      error = ErrorText.describe(e);
      if (report.status().isSettled()) {
        String why =
            "the ledger could not be written, so this comparison is not on record: " + error;
        entry = entry(position, report.asFailed(why), entry.findings(), null);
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

  private RunJournal.Heading heading(
      boolean drill, List<Status> failOn, Journals.@Nullable Found earlier) throws IOException {
    Origin draft = earlier == null ? null : earlier.heading().draft();
    if (run.kind() instanceof LocalRun.Unsaved unsaved) {
      journal.keepSuite(unsaved.suite().get());
      draft = unsaved.origin();
    }
    return new RunJournal.Heading(
        version,
        runId,
        run.suite().name(),
        startedAt,
        drill,
        failOn,
        run.parent(),
        run.origin(),
        draft,
        run.suite().reconciliations());
  }

  synchronized Status worst() {
    return worst;
  }

  synchronized RunReport report() {
    return requireNonNull(recorded).report();
  }

  private Entry entry(
      int position,
      ReconciliationReport report,
      FindingsDigest.Value findings,
      @Nullable String fingerprint) {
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
            : null,
        fingerprint);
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
