package dev.tieout.audit.runs;

import static java.util.Objects.requireNonNull;

import dev.tieout.audit.events.Announcements;
import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.standing.CheckIndex;
import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Signals;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.messages.Message;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.logging.Log;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Ends a locked reconciliation: its working rows become one ledger entry and its events. */
@Singleton
class Verdicts {

  @Inject DatabaseLedger ledger;
  @Inject CheckIndex checks;
  @Inject MeterRegistry metrics;
  @Inject Event<RunEnded> endings;

  @ConfigProperty(name = "quarkus.application.version")
  String version;

  /** Repeats the verdict of the run that this one resumes, with its findings. */
  void carryOver(OpenReconciliation open) {
    Entry earlier = ledger.entry(requireNonNull(open.earlierRun), open.position).orElseThrow();
    new LedgerFindings(earlier.runId(), open.position).copyTo(open.runId);
    record(open, earlier.carriedOver(), earlier.findings(), earlier.fingerprint());
  }

  void record(OpenReconciliation open, ReconciliationReport report, FindingsDigest.Value findings) {
    record(
        open,
        open.resumed
            ? report.with(new ReconciliationReport.Resumed(requireNonNull(open.plannedAt), false))
            : report,
        findings,
        open.plan == null ? null : open.plan().fingerprint());
  }

  private void record(
      OpenReconciliation open,
      ReconciliationReport report,
      FindingsDigest.Value findings,
      @Nullable String fingerprint) {
    StoppedWork.keep(open, report.status());
    if (Assignment.count(
            "from Assignment w where reconciliationId = ?1 and " + Assignment.IS_ISSUED, open.id)
        > 0) {
      Outbox.add(new Message.Stop(open.planning()));
    }
    open.delete();
    Panache.flush();

    Lock.RECORD.take();
    Run run = Run.findById(open.runId);
    Instant now = Run.now();
    EntrySummary entry =
        ledger.append(
            new Entry(
                run.id,
                run.suite,
                open.position,
                run.reconciliations,
                run.startedAt,
                now,
                run.submittedBy,
                version,
                findings,
                Entry.definitionOf(open.definition()),
                report,
                run.parent(),
                null,
                open.edition(),
                fingerprint));
    checks.catchUp();
    Announcements.reconciliationFinished(entry, report);
    run.add(open, report, now);
    if (run.status != Status.RUNNING) {
      Queue.delete("runId", run.id);
      Announcements.runFinished(run.state());
      endings.fire(new RunEnded(run.state(), run.whole));
      Signals.raise(run.id);
    }
    metrics.counter("tieout.verdicts", "status", report.status().label()).increment();
    metrics.counter("tieout.rows.compared").increment((double) open.rowsCompared);
    Log.infof("%s: %s", entry.reconciliation(), report.status().label());
  }
}
