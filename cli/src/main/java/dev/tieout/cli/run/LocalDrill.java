package dev.tieout.cli.run;

import dev.tieout.cli.ledger.TableJournal;
import dev.tieout.cli.run.JobPool.Job;
import dev.tieout.core.conclusion.Listing;
import dev.tieout.core.drill.Drill;
import dev.tieout.core.drill.DrillCommands;
import dev.tieout.core.drill.MemoryStore;
import dev.tieout.core.execution.TaskRunner;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Task;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Carries one {@link Drill}'s events between the threads of this process. */
final class LocalDrill implements DrillCommands {
  private static final String ONLY_ATTEMPT = "";

  private final Planned planned;
  private final TaskRunner runner;
  private final JobPool pool;
  private final TableJournal journal;
  private final ProgressCounts tally;
  private final MemoryStore store = new MemoryStore();
  private final Cancellation stop = new Cancellation();
  private final Deque<Task> due = new ArrayDeque<>();
  private final List<Task> delayed = new ArrayList<>();
  private final List<Job<TaskResult>> submitted = new ArrayList<>();

  /** When the last of the delayed tasks may start, by {@link System#nanoTime}. */
  private long notBefore;

  private @Nullable ReconciliationReport verdict;

  LocalDrill(
      Planned planned,
      TaskRunner runner,
      JobPool pool,
      TableJournal journal,
      ProgressCounts tally) {
    this.planned = planned;
    this.runner = runner;
    this.pool = pool;
    this.journal = journal;
    this.tally = tally;
  }

  /** {@code waiting} runs a wait during which this drill has nothing to do. */
  ReconciliationReport run(Cancellation cancellation, Consumer<Runnable> waiting) {
    Reconciliation definition = planned.plan().definition();
    Drill drill = new Drill(definition, store, this);
    // Submitting no more than can run lets other tables take turns on the same connections.
    int width = pool.width(definition);
    Cancellation.Registration link = cancellation.onCancel(stop::cancel);
    try (link) {
      drill.planned(planned);
      while (verdict == null) {
        if (due.isEmpty() && submitted.isEmpty()) {
          waiting.accept(() -> stop.pause(Duration.ofNanos(notBefore - System.nanoTime())));
          due.addAll(delayed);
          delayed.clear();
        }
        while (submitted.isEmpty() || (!due.isEmpty() && submitted.size() < width)) {
          Task task = due.remove();
          submitted.add(pool.submit(definition, () -> execute(task, drill)));
        }
        TaskResult result = nextEnded().await();
        tally.taskDone(result);
        drill.result(ONLY_ATTEMPT, result);
      }
      if (verdict.status() == Status.FAILED && !store.hasOpenTasks()) {
        Uncheck.run(journal::forget); // the same results would fail again
      }
      return verdict;
    } finally {
      // No query may outlive the drill: teardown comes next.
      stop.cancel();
      while (!submitted.isEmpty()) {
        nextEnded();
      }
    }
  }

  @Override
  public void issue(Task task, Duration delay) {
    tally.taskAdded();
    if (!delay.isZero() && !journal.hasFinished(task)) {
      delayed.add(task);
      notBefore = System.nanoTime() + delay.toNanos();
    } else if (task.path().contains(".")) {
      due.addFirst(task); // children first, so that open tasks do not pile up
    } else {
      due.addLast(task);
    }
  }

  @Override
  public Listing keep(List<String> paths) {
    journal.spool().keep(paths);
    return store.listing();
  }

  @Override
  public void conclude(ReconciliationReport report) {
    verdict = report;
  }

  private Job<TaskResult> nextEnded() {
    Job<TaskResult> job = pool.awaitAny(submitted);
    submitted.remove(job);
    return job;
  }

  private TaskResult execute(Task task, Drill drill) {
    Consumer<FindingPage> pages = page -> drill.page(task.path(), ONLY_ATTEMPT, page);
    return Uncheck.get(() -> journal.replay(task, pages)).orElseGet(() -> read(task, pages));
  }

  private TaskResult read(Task task, Consumer<FindingPage> pages) {
    TaskResult result =
        runner.run(
            planned.plan(),
            task,
            stop,
            page -> {
              try {
                journal.add(task, page);
              } catch (IOException e) {
                throw new Failure("cannot store the differing rows: " + ErrorText.describe(e));
              }
              pages.accept(page);
            });
    journal.finish(task, result);
    return result;
  }
}
