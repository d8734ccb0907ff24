package dev.tieout.cli.run;

import dev.tieout.cli.ledger.FindingsSpool;
import dev.tieout.cli.run.SlotPool.Job;
import dev.tieout.core.conclusion.Conclusion;
import dev.tieout.core.execution.TaskRunner;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Runs one plan's tasks side by side, and those that follow from them, to a conclusion. */
final class Comparison {
  private record Answer(Task task, TaskResult result) {}

  private final Plan plan;
  private final TaskRunner runner;
  private final SlotPool pool;
  private final FindingsSpool spool;
  private final ProgressCounts tally;
  private final Consumer<Runnable> waiting;
  private final Conclusion conclusion;
  private final Cancellation stop = new Cancellation();
  private final List<Job<Answer>> submitted = new ArrayList<>();
  private final List<Task> delayed = new ArrayList<>();

  /** When the last of the delayed tasks may start, by {@link System#nanoTime}. */
  private long notBefore;

  private long differences;

  /** {@code waiting} runs a wait during which this comparison has nothing to do. */
  Comparison(
      Plan plan,
      TaskRunner runner,
      SlotPool pool,
      FindingsSpool spool,
      ProgressCounts tally,
      Consumer<Runnable> waiting) {
    this.waiting = waiting;
    this.plan = plan;
    this.runner = runner;
    this.pool = pool;
    this.spool = spool;
    this.tally = tally;
    conclusion = new Conclusion(plan);
  }

  ReconciliationReport run(List<Task> firstTasks, Cancellation cancellation) {
    Cancellation.Registration link = cancellation.onCancel(stop::cancel);
    try (link) {
      List<Task> tasks = firstTasks;
      while (!tasks.isEmpty() && drill(tasks)) {
        tasks = delayed.isEmpty() ? conclusion.followUp() : awaitDelayed();
      }
    } finally {
      // No query may outlive the comparison: teardown comes next.
      stop.cancel();
      while (!submitted.isEmpty()) {
        submitted.remove(pool.awaitAny(submitted));
      }
    }
    spool.discard(conclusion::supersedes);
    return conclusion.report();
  }

  /** Runs all that can run now. Returns false if that has settled the verdict. */
  private boolean drill(List<Task> firstTasks) {
    Deque<Task> open = new ArrayDeque<>(firstTasks);
    tally.tasksAdded(firstTasks.size());
    // Submitting no more than can run lets other tables take turns on the same connections.
    int width = pool.width(plan.definition());
    while (!open.isEmpty() || !submitted.isEmpty()) {
      while (!open.isEmpty() && submitted.size() < width) {
        Task task = open.removeFirst();
        submitted.add(pool.submit(plan.definition(), () -> answer(task)));
      }
      Job<Answer> job = pool.awaitAny(submitted);
      submitted.remove(job);
      Answer answer = job.await();
      synchronized (conclusion) {
        conclusion.add(answer.task(), answer.result());
      }
      tally.taskDone(answer.result());
      differences += answer.result().differences();
      if (Branching.endsEarly(plan, answer.result(), differences)) {
        return false;
      }
      // Depth first, so that open tasks do not pile up.
      for (Task next : Branching.next(plan, answer.task(), answer.result())) {
        Duration delay = plan.delayOf(next);
        if (delay.isZero()) {
          open.addFirst(next);
          tally.tasksAdded(1);
        } else {
          delayed.add(next);
          notBefore = System.nanoTime() + delay.toNanos();
        }
      }
    }
    return true;
  }

  private List<Task> awaitDelayed() {
    waiting.accept(() -> stop.pause(Duration.ofNanos(notBefore - System.nanoTime())));
    List<Task> due = List.copyOf(delayed);
    delayed.clear();
    return due;
  }

  private Answer answer(Task task) {
    stop.check();
    return new Answer(task, runner.run(plan, task, stop, page -> keep(task, page)));
  }

  private void keep(Task task, FindingPage page) {
    try {
      spool.add(task, page);
    } catch (IOException e) {
      throw new Failure("cannot store the differing rows: " + ErrorText.describe(e));
    }
    synchronized (conclusion) {
      conclusion.add(task, page);
    }
  }
}
