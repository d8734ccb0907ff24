package dev.tieout.core.drill;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.conclusion.Conclusion;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Task;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state machine that takes one reconciliation from its plan to its verdict. Each public method
 * is an event. Events may repeat, be lost, or come in any order and from any thread.
 *
 * <p>An event counts only if its work is open. That one rule drops repeats, a second plan, later
 * attempts and whatever comes after the end. A result that overtakes its pages, or the plan or
 * parent that opens its task, is dropped too: the task times out, or is issued in its turn.
 *
 * <p>A failure or a cancellation leaves the store as it was. A new drill over that store goes on
 * from there, once the open tasks are issued again.
 */
public final class Drill {
  /** Stands for planning, where an event takes a task's path. */
  public static final String PLANNING = "";

  private final Reconciliation definition;
  private final DrillStore store;
  private final DrillCommands commands;
  private boolean ended;

  public Drill(Reconciliation definition, DrillStore store, DrillCommands commands) {
    this.definition = definition;
    this.store = store;
    this.commands = commands;
  }

  public synchronized void planned(Planned planned) {
    if (awaits(PLANNING)) {
      store.adopt(planned.plan());
      advance(planned.tasks());
    }
  }

  /** Two attempts may page the same rows differently, so only the first complete one counts. */
  public synchronized void page(String path, String attempt, FindingPage page) {
    Task task = openTask(path);
    if (task != null) {
      store.hold(task, attempt, page);
    }
  }

  public synchronized void result(String attempt, TaskResult result) {
    Task task = openTask(result.path());
    if (task == null) {
      return;
    }
    if (result.error() != null) {
      Step failed = new Step(task, result);
      conclude(
          new Conclusion(plan(), path -> path.equals(task.path()) ? failed : store.step(path)));
    } else if (result.pages() == 0 || result.pages() == store.heldPages(task.path(), attempt)) {
      store.finish(task, attempt, result);
      if (store.differences() > Branching.differenceLimit(plan())) {
        conclude(new Conclusion(plan(), store::step));
      } else {
        advance(Branching.next(plan(), task, result));
      }
    }
  }

  /** Work fell silent after so many issues. Returns whether it is to be issued once more. */
  public synchronized boolean timedOut(String path, int issues, int mostIssues) {
    if (issues >= mostIssues) {
      Task task = openTask(path);
      String silent =
          task == null ? "no planner answered" : "no worker answered for " + plan().describe(task);
      failed(path, silent + ", which was asked " + issues + " times");
    }
    return awaits(path);
  }

  /** The work cannot be done, and another try would not cure that. */
  public synchronized void failed(String path, String error) {
    if (awaits(path)) {
      end(Conclusion.unfinished(definition, Status.FAILED, error));
    }
  }

  public synchronized void cancelled() {
    if (!ended) {
      end(Conclusion.unfinished(definition, Status.CANCELLED, null));
    }
  }

  /** Leaves some task open, or else concludes: a drill never waits for nothing. */
  private void advance(List<Task> tasks) {
    for (Task task : tasks) {
      store.open(task);
      commands.issue(task, plan().delayOf(task));
    }
    if (!store.hasOpenTasks()) {
      Conclusion conclusion = new Conclusion(plan(), store::step);
      List<Task> followUp = conclusion.followUp(store::suspects);
      if (followUp.isEmpty()) {
        conclude(conclusion);
      } else {
        advance(followUp);
      }
    }
  }

  private void conclude(Conclusion conclusion) {
    end(conclusion.report(commands::keep));
  }

  private void end(ReconciliationReport report) {
    ended = true;
    commands.conclude(report);
  }

  private boolean awaits(String path) {
    return path.equals(PLANNING) ? !ended && store.plan() == null : openTask(path) != null;
  }

  private @Nullable Task openTask(String path) {
    return ended || path.equals(PLANNING) ? null : store.openTask(path);
  }

  private Plan plan() {
    return requireNonNull(store.plan());
  }
}
