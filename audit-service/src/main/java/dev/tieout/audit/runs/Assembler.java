package dev.tieout.audit.runs;

import dev.tieout.audit.store.Signals;
import dev.tieout.core.messages.Message;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.TaskResult;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.List;

/**
 * Grows drill trees from messages, each in one transaction with all that follows from it.
 *
 * <p>A message counts only if its work is open. That one rule drops repeats, a second plan, that
 * plan's results, later attempts, and whatever arrives after the end. Should a result overtake the
 * plan or parent that opens its work, it is dropped too, and the work is issued in its turn.
 */
@Singleton
class Assembler {
  private final Attempts attempts;
  private final Deadlines deadlines;
  private final Results results;
  private final Verdicts verdicts;

  Assembler(Attempts attempts, Deadlines deadlines, Results results, Verdicts verdicts) {
    this.results = results;
    this.attempts = attempts;
    this.deadlines = deadlines;
    this.verdicts = verdicts;
  }

  @Transactional
  void accept(Message.AboutWork message) {
    if (message instanceof Message.Heartbeat) {
      deadlines.heard(message.work());
      return;
    }
    Comparison comparison =
        Comparison.findById(message.work().comparison(), LockModeType.PESSIMISTIC_WRITE);
    Work work = Work.findById(message.work().toString(), LockModeType.PESSIMISTIC_WRITE);
    if (comparison == null || work == null || work.state == Work.State.DONE) {
      return;
    }
    if (message instanceof Message.PlanMade made) {
      adopt(comparison, work, made);
    } else if (message instanceof Message.PlanFailed failed) {
      verdicts.fail(comparison, failed.error());
    } else if (message instanceof Message.PageFound found) {
      attempts
          .add(work.id, found.attempt(), found.page())
          .ifPresent(result -> complete(comparison, work, found.attempt(), result));
    } else if (message instanceof Message.TaskDone done) {
      attempts
          .add(work.id, done.attempt(), done.result())
          .ifPresent(result -> complete(comparison, work, done.attempt(), result));
    } else {
      deadlines.expire(comparison, work, ((Message.Overdue) message).issue());
    }
  }

  private void adopt(Comparison comparison, Work planning, Message.PlanMade made) {
    comparison.adopt(made.digest(), made.planned().plan());
    List<Work> opened = made.planned().tasks().stream().map(comparison::open).toList();
    // The planner publishes this one, unless it dies first: hence the short deadline.
    opened.get(0).issue(planning.lane, deadlines.forHeld());
    Work.persist(opened);
    planning.delete();
    Signals.raise(Signals.WORK);
  }

  private void complete(Comparison comparison, Work work, String attempt, TaskResult result) {
    work.finish(attempt, result);
    comparison.count(result);
    Plan plan = comparison.plan();
    if (Branching.endsEarly(plan, result, comparison.differences)) {
      verdicts.conclude(comparison);
      return;
    }
    open(comparison, plan, Branching.next(plan, work.task(), result));
    if (comparison.tasksDone == comparison.tasks && comparison.differences > 0) {
      open(comparison, plan, results.followUp(comparison));
    }
    if (comparison.tasksDone == comparison.tasks) {
      verdicts.conclude(comparison);
    } else {
      Signals.raise(Signals.WORK);
    }
  }

  private static void open(Comparison comparison, Plan plan, List<Task> tasks) {
    for (Task task : tasks) {
      Work work = comparison.open(task);
      work.delay(plan.delayOf(task));
      work.persist();
    }
  }
}
