package dev.tieout.audit.runs;

import dev.tieout.audit.events.Announcements;
import dev.tieout.audit.ledger.Ledger;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Signals;
import dev.tieout.core.drill.Conclusion;
import dev.tieout.core.drill.TaskResult;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.messages.Message;
import dev.tieout.core.plan.Task;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.logging.Log;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/** Ends a locked comparison: its working rows become one ledger entry and its events. */
@Singleton
class Verdicts {
  record Done(String id, String attempt, Task task) {
    Done(String id, String attempt, String task) {
      this(id, attempt, Json.read(task, Task.class));
    }
  }

  private final Session session;
  private final Attempts attempts;
  private final Ledger ledger;
  private final MeterRegistry metrics;
  private final String version;

  Verdicts(
      Session session,
      Attempts attempts,
      Ledger ledger,
      MeterRegistry metrics,
      @ConfigProperty(name = "quarkus.application.version") String version) {
    this.session = session;
    this.attempts = attempts;
    this.ledger = ledger;
    this.metrics = metrics;
    this.version = version;
  }

  /** Judges by the results that have counted. */
  void conclude(Comparison comparison) {
    Conclusion conclusion = new Conclusion(comparison.plan());
    LedgerFindings.Writer findings =
        new LedgerFindings(comparison.runId, comparison.position).writer();
    for (Done done : doneInOrder(comparison)) {
      TaskResult result = resultOf(done);
      conclusion.add(done.task(), result);
      for (int number = 0; number < result.pages(); number++) {
        FindingPage page = attempts.page(done.id(), done.attempt(), number);
        conclusion.add(page);
        findings.add(page);
      }
    }
    end(comparison, conclusion.report(), findings.finish());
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

  private List<Done> doneInOrder(Comparison comparison) {
    return session
        .createSelectionQuery(
            "select id, attempt, task from Work where comparisonId = ?1 and state = DONE",
            Done.class)
        .setParameter(1, comparison.id)
        .list()
        .stream()
        .sorted(Comparator.comparing(Done::task, Task.ORDER))
        .toList();
  }

  // One at a time, as a tree's results need not fit in memory together.
  private TaskResult resultOf(Done done) {
    return Json.read(
        session
            .createSelectionQuery("select result from Work where id = ?1", String.class)
            .setParameter(1, done.id())
            .getSingleResult(),
        TaskResult.class);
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
    run.add(comparison, report.status(), now);
    if (run.status != Status.RUNNING) {
      Queue.delete("runId", run.id);
      Announcements.runFinished(run.state());
      Signals.raise(run.id);
    }
    metrics.counter("tieout.verdicts", "status", report.status().label()).increment();
    metrics.counter("tieout.rows.compared").increment((double) comparison.rowsCompared);
    Log.infof("%s: %s", entry.reconciliation(), report.status().label());
  }
}
