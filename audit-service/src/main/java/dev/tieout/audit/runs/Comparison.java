package dev.tieout.audit.runs;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.tree.TaskResult;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/**
 * One reconciliation of a run, until it ends. Whoever changes its tree locks this row first. Its
 * counts are why a result costs the same however large the tree is.
 */
@Entity
@DynamicUpdate
class Comparison extends PanacheEntityBase {
  @Id String id;
  String runId;
  int position;
  long queueId;
  String definition;
  boolean drill;
  String planDigest;
  @Nullable String plan;
  int tasks;
  int tasksDone;
  long rowsCompared;
  long differences;

  Comparison() {}

  Comparison(WorkId planning, long queueId, Reconciliation definition, boolean drill) {
    this.id = planning.comparison();
    this.runId = planning.runId();
    this.position = planning.position();
    this.queueId = queueId;
    this.definition = Json.write(definition);
    this.drill = drill;
    this.planDigest = planning.plan();
  }

  WorkId planning() {
    return WorkId.planning(runId, position);
  }

  WorkId idOf(Task task) {
    return planning().task(planDigest, task);
  }

  Reconciliation definition() {
    return Json.read(definition, Reconciliation.class);
  }

  Plan plan() {
    return Json.read(requireNonNull(plan), Plan.class);
  }

  void adopt(String digest, Plan adopted) {
    planDigest = digest;
    plan = Json.write(adopted);
  }

  /** Waiting work for the task, for the caller to persist. */
  Work open(Task task) {
    tasks++;
    return new Work(idOf(task), this, task);
  }

  void count(TaskResult result) {
    tasksDone++;
    rowsCompared += result.rowsCompared();
    differences += result.differences();
  }
}
