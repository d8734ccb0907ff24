package dev.tieout.audit.runs;

import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.audit.store.Signals;
import dev.tieout.core.conclusion.Listing;
import dev.tieout.core.drill.Drill;
import dev.tieout.core.drill.DrillCommands;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.plan.Task;
import dev.tieout.core.verdict.ReconciliationReport;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Carries messages to their {@link Drill}, each in one transaction with all that follows. */
@Singleton
class Assembler {

  @Inject Deadlines deadlines;
  @Inject Verdicts verdicts;

  @Transactional
  void accept(Message.AboutWork message) {
    WorkId id = message.work();
    if (message instanceof Message.Heartbeat heartbeat) {
      deadlines.heard(heartbeat);
      return;
    }
    OpenReconciliation open =
        OpenReconciliation.findById(id.comparison(), LockModeType.PESSIMISTIC_WRITE);
    // An id holds its plan's digest, so the work of a second plan is not found.
    Assignment work = Assignment.findById(id.toString(), LockModeType.PESSIMISTIC_WRITE);
    if (open == null || work == null) {
      return;
    }
    Drill drill = drillOf(open);
    if (message instanceof Message.PlanMade made) {
      open.planDigest = made.digest();
      open.plannedAt = Run.now();
      drill.planned(made.planned());
      // The planner publishes this one, unless it dies first: hence the short deadline.
      open.assignment(made.planned().tasks().get(0).path()).issue(work.lane, deadlines.forHeld());
      work.delete();
    } else if (message instanceof Message.VerdictHolds) {
      verdicts.carryOver(open);
    } else if (message instanceof Message.PlanHolds) {
      goOn(open, work);
    } else if (message instanceof Message.PlanFailed failed) {
      drill.failed(id.path(), failed.error());
    } else if (message instanceof Message.PageFound found) {
      drill.page(id.path(), found.attempt(), found.page());
    } else if (message instanceof Message.TaskDone done) {
      drill.result(done.attempt(), done.result());
    } else if (message instanceof Message.Released released) {
      deadlines.released(open, work, released.holder());
    } else {
      deadlines.expire(drill, open, work, ((Message.Overdue) message).issue());
    }
    if (work.isPlanning() || work.state == Assignment.State.DONE) {
      Signals.raise(Signals.WORK);
    }
  }

  private static void goOn(OpenReconciliation open, Assignment planning) {
    if (StoppedWork.planOf(open) == null) {
      planning.state = Assignment.State.WAITING;
    } else {
      planning.delete();
      StoppedWork.restore(open);
    }
  }

  /** Call with the reconciliation locked. */
  Drill drillOf(OpenReconciliation open) {
    LedgerFindings.Writer findings = new LedgerFindings(open.runId, open.position).writer();
    return new Drill(
        open.definition(), new DatabaseStore(open), new Commands(open, findings, verdicts));
  }

  private record Commands(
      OpenReconciliation open, LedgerFindings.Writer findings, Verdicts verdicts)
      implements DrillCommands {

    /** The {@link Dispatcher} finds it waiting. */
    @Override
    public void issue(Task task, Duration delay) {
      open.assignment(task.path()).notBefore = delay.isZero() ? null : Instant.now().plus(delay);
    }

    @Override
    public Listing keep(List<String> paths) {
      Listing listing = new Listing(open.plan());
      for (String path : paths) {
        new DatabaseStore(open)
            .forEachPage(
                path,
                (task, page) -> {
                  listing.add(task, page);
                  if (page.hasFindings()) {
                    findings.add(page);
                  }
                });
      }
      return listing;
    }

    @Override
    public void conclude(ReconciliationReport report) {
      verdicts.record(open, report, findings.finish());
    }
  }
}
