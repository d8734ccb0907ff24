package dev.tieout.core.drill;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.conclusion.Listing;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.Suspect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The store of a drill whose tasks run in this process. Of the pages it holds only what the report
 * may list and {@code confirm} may read again, so whoever carries them keeps them for the ledger.
 */
public final class MemoryStore implements DrillStore {

  private final Map<String, Task> open = new HashMap<>();
  private final Map<String, Map<String, Attempt>> attempts = new HashMap<>();
  private final Map<String, Step> steps = new HashMap<>();
  private final Map<String, List<Suspect>> suspects = new HashMap<>();
  private @Nullable Plan plan;
  private @Nullable Listing listing;
  private long differences;
  private long suspectRows;

  private final class Attempt {
    final Listing draft = new Listing(listing());
    final Map<Integer, List<Suspect>> suspectsByPage = new TreeMap<>();
  }

  /** The listing of the pages that count. */
  public Listing listing() {
    return requireNonNull(listing);
  }

  @Override
  public @Nullable Plan plan() {
    return plan;
  }

  @Override
  public void adopt(Plan adopted) {
    plan = adopted;
    listing = new Listing(adopted);
  }

  @Override
  public void open(Task task) {
    open.put(task.path(), task);
  }

  @Override
  public @Nullable Task openTask(String path) {
    return open.get(path);
  }

  @Override
  public boolean hasOpenTasks() {
    return !open.isEmpty();
  }

  @Override
  public void hold(Task task, String attempt, FindingPage page) {
    Attempt held = attempt(task.path(), attempt);
    if (!held.suspectsByPage.containsKey(page.number())) {
      held.draft.add(task, page);
      suspectRows += page.suspects().stream().mapToLong(Suspect::rows).sum();
      held.suspectsByPage.put(
          page.number(), suspectRows > Confirmation.MAX_ROWS ? List.of() : page.suspects());
    }
  }

  @Override
  public int heldPages(String path, String attempt) {
    return attempt(path, attempt).suspectsByPage.size();
  }

  @Override
  public void finish(Task task, String attempt, TaskResult result) {
    Attempt counted = attempt(task.path(), attempt);
    listing().addAll(counted.draft);
    suspects.put(
        task.path(), counted.suspectsByPage.values().stream().flatMap(List::stream).toList());
    steps.put(task.path(), new Step(task, result));
    differences += result.differences();
    open.remove(task.path());
    attempts.remove(task.path());
  }

  @Override
  public long differences() {
    return differences;
  }

  @Override
  public @Nullable Step step(String path) {
    return steps.get(path);
  }

  @Override
  public List<Suspect> suspects(String path) {
    return requireNonNull(suspects.get(path));
  }

  private Attempt attempt(String path, String attempt) {
    return attempts
        .computeIfAbsent(path, any -> new HashMap<>())
        .computeIfAbsent(attempt, any -> new Attempt());
  }
}
