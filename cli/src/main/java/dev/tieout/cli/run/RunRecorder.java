package dev.tieout.cli.run;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.ledger.FindingsSpool;
import dev.tieout.cli.ledger.FolderLedger;
import dev.tieout.cli.ledger.RecordedRun;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Names a run, enters each verdict in the ledger as it comes, and gathers the run's report. */
public final class RunRecorder {
  private static final long SIX_BASE_36_DIGITS = 36L * 36 * 36 * 36 * 36 * 36;

  private final LocalRun run;
  private final FolderLedger ledger;
  private final String version;
  private final Instant startedAt = now();
  private final String runId = newRunId(startedAt);
  private @Nullable RecordedRun recorded;
  private Status worst = Status.PASSED;
  private @Nullable String ledgerError;

  public RunRecorder(LocalRun run, FolderLedger ledger, String version) {
    this.run = run;
    this.ledger = ledger;
    this.version = version;
  }

  /** Why some verdict is missing from the ledger, if one is. */
  public synchronized Optional<String> ledgerError() {
    return Optional.ofNullable(ledgerError);
  }

  FindingsSpool spool(int position) {
    return ledger.spool(runId, position);
  }

  /** Closes the spool. A verdict that the ledger cannot take fails, and keeps its evidence. */
  void record(int position, ReconciliationReport report, FindingsSpool spool) {
    Entry entry = entry(position, report, new FindingsDigest().finish());
    String error = null;
    try (spool) {
      // What a broken comparison found is no evidence.
      if (report.status().compareTo(Status.FAILED) >= 0) {
        spool.keep(List.of());
      }
      entry = entry(position, report, spool.store());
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
