package dev.tieout.engines;

import dev.tieout.core.conclusion.Listing;
import dev.tieout.core.drill.Drill;
import dev.tieout.core.drill.DrillCommands;
import dev.tieout.core.drill.MemoryStore;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Carries a drill's events on one thread, and waits out no delay. */
final class OrderlyDrill implements DrillCommands {
  /** Every finding that the ledger would get. */
  final List<RowFinding> kept = new ArrayList<>();

  private final MemoryStore store = new MemoryStore();
  private final Deque<Task> issued = new ArrayDeque<>();
  private final Map<String, List<FindingPage>> pages = new HashMap<>();
  private ReconciliationReport report;

  ReconciliationReport run(
      Planned planned, BiFunction<Task, Consumer<FindingPage>, TaskResult> worker) {
    Drill drill = new Drill(planned.plan().definition(), store, this);
    drill.planned(planned);
    while (report == null) {
      Task task = issued.remove();
      List<FindingPage> found = pages.computeIfAbsent(task.path(), path -> new ArrayList<>());
      TaskResult result = worker.apply(task, found::add);
      found.forEach(page -> drill.page(task.path(), "only", page));
      drill.result("only", result);
    }
    return report;
  }

  @Override
  public void issue(Task task, Duration delay) {
    issued.add(task);
  }

  @Override
  public Listing keep(List<String> paths) {
    paths.forEach(path -> pages.get(path).forEach(page -> kept.addAll(page.rows())));
    return store.listing();
  }

  @Override
  public void conclude(ReconciliationReport verdict) {
    report = verdict;
  }
}
