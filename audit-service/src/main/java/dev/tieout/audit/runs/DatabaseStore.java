package dev.tieout.audit.runs;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;
import static java.util.Objects.requireNonNull;

import dev.tieout.core.drill.DrillStore;
import dev.tieout.core.json.Json;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.Suspect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A locked reconciliation's drill in the working tables, for the length of one transaction. */
final class DatabaseStore implements DrillStore {
  record Stored(String task, String result) {}

  private final OpenReconciliation open;
  private @Nullable Plan plan;

  DatabaseStore(OpenReconciliation open) {
    this.open = open;
  }

  @Override
  public @Nullable Plan plan() {
    if (plan == null && open.plan != null) {
      plan = open.plan();
    }
    return plan;
  }

  @Override
  public void adopt(Plan adopted) {
    open.plan = Json.write(adopted);
  }

  @Override
  public void open(Task task) {
    open.tasks++;
    new Assignment(open, task).persist();
  }

  @Override
  public @Nullable Task openTask(String path) {
    Assignment work = open.assignment(path);
    return work == null || work.state == Assignment.State.DONE ? null : work.task();
  }

  @Override
  public boolean hasOpenTasks() {
    return open.tasksDone < open.tasks;
  }

  @Override
  public void hold(Task task, String attempt, FindingPage page) {
    change(
        "insert into page values (?1, ?2, ?3, ?4) on conflict do nothing",
        id(task.path()),
        attempt,
        page.number(),
        Json.write(page));
  }

  @Override
  public int heldPages(String path, String attempt) {
    return sql(
            Integer.class,
            "select cast(count(*) as integer) from page where work_id = ?1 and attempt = ?2",
            id(path),
            attempt)
        .getSingleResult();
  }

  @Override
  public void finish(Task task, String attempt, TaskResult result) {
    open.assignment(task.path()).finish(attempt, result);
    open.tasksDone++;
    open.rowsCompared += result.rowsCompared();
    open.differences += result.differences();
  }

  @Override
  public long differences() {
    return open.differences;
  }

  // Not as an entity, since the session would hold every result of the tree.
  @Override
  public @Nullable Step step(String path) {
    Stored stored =
        sql(
                Stored.class,
                "select task, result from work where id = ?1 and state = 'DONE'",
                id(path))
            .uniqueResult();
    return stored == null
        ? null
        : new Step(
            Json.read(stored.task(), Task.class), Json.read(stored.result(), TaskResult.class));
  }

  @Override
  public List<Suspect> suspects(String path) {
    List<Suspect> suspects = new ArrayList<>();
    forEachPage(path, (task, page) -> suspects.addAll(page.suspects()));
    return suspects;
  }

  /** Reads the pages that count for a finished task, one at a time. */
  void forEachPage(String path, BiConsumer<Task, FindingPage> reader) {
    Step step = requireNonNull(step(path));
    String query =
        "select body from page p join work w on (w.id, w.attempt) = (p.work_id, p.attempt)"
            + " where w.id = ?1 and p.number = ?2";
    for (int number = 0; number < step.result().pages(); number++) {
      String body = sql(String.class, query, id(path), number).getSingleResult();
      reader.accept(step.task(), Json.read(body, FindingPage.class));
    }
  }

  private String id(String path) {
    return open.idOf(path).toString();
  }
}
