package dev.tieout.core.drill;

import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.Suspect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a {@link Drill} knows of one reconciliation. */
public interface DrillStore {

  @Nullable Plan plan();

  void adopt(Plan plan);

  void open(Task task);

  /** Null unless the task was opened, and has no result yet. */
  @Nullable Task openTask(String path);

  boolean hasOpenTasks();

  /** Holds a page of an attempt at an open task. A repeat changes nothing. */
  void hold(Task task, String attempt, FindingPage page);

  int heldPages(String path, String attempt);

  /** Closes the task. This attempt's result and pages count, and no other's. */
  void finish(Task task, String attempt, TaskResult result);

  /** Null unless the task at this path has a result that counts. */
  @Nullable Step step(String path);

  /** The keys that the fetch at this path noted for {@code confirm}, always in one order. */
  List<Suspect> suspects(String path);

  /** The sum of {@link TaskResult#differences} over the results that count. */
  long differences();
}
