package dev.tieout.audit.runs;

import dev.tieout.core.conclusion.Conclusion;
import dev.tieout.core.json.Json;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.hibernate.Session;

/** Reads back the results and pages that have counted for a comparison. */
@Singleton
class Results {
  record Done(String id, String attempt, Task task) {
    Done(String id, String attempt, String task) {
      this(id, attempt, Json.read(task, Task.class));
    }
  }

  private record Paged(Done done, int pages) {}

  private final Session session;
  private final Attempts attempts;

  Results(Session session, Attempts attempts) {
    this.session = session;
    this.attempts = attempts;
  }

  /** The tasks that follow once none is open. */
  List<Task> followUp(Comparison comparison) {
    Plan plan = comparison.plan();
    Conclusion conclusion = new Conclusion(plan);
    List<Paged> tasks = addResults(comparison, conclusion);
    if (plan.definition().confirm() != null) {
      addPages(tasks, conclusion, page -> {});
    }
    return conclusion.followUp();
  }

  /** The verdict, after handing over the findings for the ledger in their order. */
  ReconciliationReport report(Comparison comparison, Consumer<FindingPage> ledger) {
    Conclusion conclusion = new Conclusion(comparison.plan());
    List<Paged> tasks = addResults(comparison, conclusion);
    // What a broken comparison found is no evidence.
    if (conclusion.report().status() != Status.FAILED) {
      addPages(tasks, conclusion, ledger);
    }
    return conclusion.report();
  }

  private List<Paged> addResults(Comparison comparison, Conclusion conclusion) {
    List<Paged> tasks = new ArrayList<>();
    for (Done done : doneInOrder(comparison)) {
      TaskResult result = resultOf(done);
      conclusion.add(done.task(), result);
      if (result.pages() > 0) {
        tasks.add(new Paged(done, result.pages()));
      }
    }
    return tasks;
  }

  private void addPages(List<Paged> tasks, Conclusion conclusion, Consumer<FindingPage> ledger) {
    for (Paged paged : tasks) {
      Done done = paged.done();
      int pages = conclusion.supersedes(done.task()) ? 0 : paged.pages();
      for (int number = 0; number < pages; number++) {
        FindingPage page = attempts.page(done.id(), done.attempt(), number);
        conclusion.add(done.task(), page);
        if (page.hasFindings()) {
          ledger.accept(page);
        }
      }
    }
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
}
