package dev.tieout.audit;

import dev.tieout.core.conclusion.Listing;
import dev.tieout.core.drill.Drill;
import dev.tieout.core.drill.DrillCommands;
import dev.tieout.core.drill.MemoryStore;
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
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.engines.ConnectionPools;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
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
    return of(
        "a",
        "b",
        "key_columns: [id], bisection: {factor: 2, threshold: 1}, reporting: {level: "
            + reportingLevel
            + "}");
  }

  /** The settings are the reconciliation's, in YAML's flow style. */
  public static Recording of(String source, String target, String settings) {
    String text =
        """
        name: recorded
        connections:
          shop: %s
        reconciliations:
          pair: {source: {connection: shop, table: %s}, target: {connection: shop, table: %s}, %s}
        """
            .formatted(
                ConfigProvider.getConfig().getValue("test.connection", String.class),
                source,
                target,
                settings);
    Suite suite =
        SuiteReader.read(
            text, Path.of("suite.yaml"), SuiteOptions.sealed(Path.of(""), Instant.now()));
    try (ConnectionPools pools =
        ConnectionPools.forService(suite.connections(), (name, rows) -> {})) {
      Planned planned =
          new Planner(pools).plan(suite.reconciliations().get(0), true, new Cancellation());
      Carrier carrier = new Carrier();
      Drill drill = new Drill(planned.plan().definition(), carrier.store, carrier);
      drill.planned(planned);
      List<Step> steps = new ArrayList<>();
      while (carrier.report == null) {
        Task task = carrier.issued.remove();
        List<FindingPage> pages = new ArrayList<>();
        TaskResult result =
            new TaskRunner(pools).run(planned.plan(), task, new Cancellation(), pages::add);
        pages.forEach(page -> drill.page(task.path(), "only", page));
        drill.result("only", result);
        steps.add(new Step(task, result, pages));
      }
      return new Recording(suite, planned, steps, carrier.report);
    }
  }

  private static final class Carrier implements DrillCommands {
    final MemoryStore store = new MemoryStore();
    final Deque<Task> issued = new ArrayDeque<>();
    ReconciliationReport report;

    @Override
    public void issue(Task task, Duration delay) {
      issued.add(task);
    }

    @Override
    public Listing keep(List<String> paths) {
      return store.listing();
    }

    @Override
    public void conclude(ReconciliationReport verdict) {
      report = verdict;
    }
  }

  public RunRequest request(String idempotencyKey, String digest) {
    return new RunRequest(
        suite.name(),
        suite.reconciliations(),
        true,
        "tester",
        idempotencyKey,
        digest,
        null,
        null,
        false);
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
