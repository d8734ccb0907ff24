package dev.tieout.audit;

import dev.tieout.core.conclusion.Conclusion;
import dev.tieout.core.execution.TaskRunner;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Planner;
import dev.tieout.core.plan.Task;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.engines.ConnectionPools;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.eclipse.microprofile.config.ConfigProvider;

/** One real comparison, done in this process, to play back as planner and workers would. */
public record Recording(
    Suite suite, Planned planned, List<Recording.Step> steps, ReconciliationReport report) {

  /** A task and what it found. */
  public record Step(Task task, TaskResult result, List<FindingPage> pages) {}

  public static Recording at(String reportingLevel) {
    String text =
        """
        name: recorded
        connections:
          shop: %s
        reconciliations:
          pair:
            source: {connection: shop, table: a}
            target: {connection: shop, table: b}
            key_columns: [id]
            bisection: {factor: 2, threshold: 1}
            reporting: {level: %s}
        """
            .formatted(
                ConfigProvider.getConfig().getValue("test.connection", String.class),
                reportingLevel);
    Suite suite = SuiteReader.read(text, Path.of("suite.yaml"), SuiteOptions.defaults());
    try (ConnectionPools pools = ConnectionPools.forService(suite.connections())) {
      Planned planned =
          new Planner(pools).plan(suite.reconciliations().get(0), true, new Cancellation());
      Conclusion conclusion = new Conclusion(planned.plan());
      List<Step> steps = new ArrayList<>();
      Deque<Task> open = new ArrayDeque<>(planned.tasks());
      while (!open.isEmpty()) {
        Task task = open.remove();
        List<FindingPage> pages = new ArrayList<>();
        TaskResult result =
            new TaskRunner(pools).run(planned.plan(), task, new Cancellation(), pages::add);
        open.addAll(Branching.next(planned.plan(), task, result));
        conclusion.add(task, result);
        pages.forEach(page -> conclusion.add(task, page));
        if (open.isEmpty()) {
          open.addAll(conclusion.followUp());
        }
        steps.add(new Step(task, result, pages));
      }
      return new Recording(suite, planned, steps, conclusion.report());
    }
  }

  public RunRequest request(String idempotencyKey, String digest) {
    return new RunRequest(
        suite.name(), suite.reconciliations(), true, "tester", idempotencyKey, digest, null);
  }

  /** What planner and workers send when nothing goes wrong. */
  public List<Message.AboutWork> messages(String runId) {
    WorkId planning = WorkId.planning(runId, 0);
    List<Message.AboutWork> messages = new ArrayList<>();
    messages.add(new Message.PlanMade(planning, "plan", planned));
    for (Step step : steps) {
      WorkId work = planning.task("plan", step.task());
      step.pages().forEach(page -> messages.add(new Message.PageFound(work, "first", page)));
      messages.add(new Message.TaskDone(work, "first", step.result()));
    }
    return messages;
  }
}
