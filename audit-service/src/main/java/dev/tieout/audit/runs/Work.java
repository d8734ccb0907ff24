package dev.tieout.audit.runs;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.TaskResult;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.time.Duration;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** The planning of a comparison, or one of its tasks. */
@Entity
@DynamicUpdate
class Work extends PanacheEntityBase {
  /** Issued work takes up some of its connections' parallelism. */
  enum State {
    WAITING,
    ISSUED,
    DONE
  }

  // Written into queries, since PostgreSQL uses a partial index only for a literal.
  static final String IS_WAITING = "w.state = WAITING";
  static final String IS_DUE = IS_WAITING + " and (w.notBefore is null or w.notBefore <= ?1)";
  static final String IS_ISSUED = "w.state = ISSUED";

  @Id String id;
  String comparisonId;
  long queueId;
  int position;
  int turn;

  /** Null for planning. */
  @Nullable String task;

  @Enumerated(EnumType.STRING)
  State state;

  /** The partition that the task, or planning's first task, is published on. */
  int lane;

  int issues;
  @Nullable Instant deadline;

  /** Waiting work is not issued before this, and so has no deadline and takes no share. */
  @Nullable Instant notBefore;

  /** The deadline passed, and there has been no sign of life since. */
  boolean overdue;

  /** The attempt that counts, and its result. */
  @Nullable String attempt;

  @Nullable String result;

  Work() {}

  Work(WorkId id, Comparison comparison, @Nullable Task task) {
    this.id = id.toString();
    this.comparisonId = comparison.id;
    this.queueId = comparison.queueId;
    this.position = comparison.position;
    this.turn = comparison.tasks;
    this.task = task == null ? null : Json.write(task);
    this.state = State.WAITING;
  }

  boolean isPlanning() {
    return task == null;
  }

  Task task() {
    return Json.read(requireNonNull(task), Task.class);
  }

  WorkId idIn(Comparison comparison) {
    return isPlanning() ? comparison.planning() : comparison.idOf(task());
  }

  /** The message that asks for this work. */
  Message request(Comparison comparison) {
    return isPlanning()
        ? new Message.PlanRequest(idIn(comparison), comparison.definition(), comparison.drill, lane)
        : new Message.TaskRequest(idIn(comparison), comparison.plan(), task(), lane);
  }

  void delay(Duration wait) {
    notBefore = wait.isZero() ? null : Instant.now().plus(wait);
  }

  void issue(int chosenLane, Instant due) {
    state = State.ISSUED;
    lane = chosenLane;
    issues++;
    deadline = due;
    overdue = false;
  }

  void markOverdue(Instant nextLook) {
    overdue = true;
    deadline = nextLook;
  }

  void finish(String countedAttempt, TaskResult countedResult) {
    state = State.DONE;
    attempt = countedAttempt;
    result = Json.write(countedResult);
  }
}
