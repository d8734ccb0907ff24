package dev.tieout.audit.runs;

import dev.tieout.audit.events.Announcements;
import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Signals;
import dev.tieout.core.conclusion.Conclusion;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.messages.Message;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.logging.Log;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Instant;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/** Ends a locked comparison: its working rows become one ledger entry and its events. */
@Singleton
class Verdicts {
  private final Session session;
  private final Results results;
  private final DatabaseLedger ledger;
  private final MeterRegistry metrics;
  private final Event<RunEnded> endings;
  private final String version;

  Verdicts(
      Session session,
      Results results,
      DatabaseLedger ledger,
      MeterRegistry metrics,
      Event<RunEnded> endings,
      @ConfigProperty(name = "quarkus.application.version") String version) {
    this.session = session;
    this.results = results;
    this.ledger = ledger;
    this.metrics = metrics;
    this.endings = endings;
    this.version = version;
  }

  /** Judges by the results that have counted. */
  void conclude(Comparison comparison) {
    LedgerFindings.Writer findings =
        new LedgerFindings(comparison.runId, comparison.position).writer();
    ReconciliationReport report = results.report(comparison, findings::add);
    end(comparison, report, findings.finish());
  }

  void fail(Comparison comparison, String error) {
    abandon(comparison, Status.FAILED, error);
  }

  void cancel(Comparison comparison) {
    abandon(comparison, Status.CANCELLED, null);
  }

  private void abandon(Comparison comparison, Status status, @Nullable String error) {
    ReconciliationReport report = Conclusion.unfinished(comparison.definition(), status, error);
    end(comparison, report, new FindingsDigest().finish());
  }

  private void end(
      Comparison comparison, ReconciliationReport report, FindingsDigest.Value findings) {
    if (Work.count("from Work w where comparisonId = ?1 and " + Work.IS_ISSUED, comparison.id)
        > 0) {
      Outbox.add(new Message.Stop(comparison.planning()));
    }
    comparison.delete();
    session.flush();

    Lock.RECORD.take();
    Run run = Run.findById(comparison.runId);
    Instant now = Run.now();
    EntrySummary entry =
        ledger.append(
            new Entry(
                run.id,
                run.suite,
                comparison.position,
                run.reconciliations,
                run.startedAt,
                now,
                run.submittedBy,
                version,
                findings,
                Entry.definitionOf(comparison.definition()),
                report,
                run.parent(),
                null));
    Announcements.reconciliationFinished(entry, report);
    run.add(comparison, report, now);
    if (run.status != Status.RUNNING) {
      Queue.delete("runId", run.id);
      Announcements.runFinished(run.state());
      endings.fire(new RunEnded(run.state()));
      Signals.raise(run.id);
    }
    metrics.counter("tieout.verdicts", "status", report.status().label()).increment();
    metrics.counter("tieout.rows.compared").increment((double) comparison.rowsCompared);
    Log.infof("%s: %s", entry.reconciliation(), report.status().label());
  }
}
