package dev.tieout.audit.runs;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.plan.Task;
import dev.tieout.core.tree.TaskResult;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** The planning of a reconciliation, or one of its tasks. */
@Entity
@Table(name = "work")
@DynamicUpdate
class Assignment extends PanacheEntityBase {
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

  @Column(name = "comparison_id")
  String reconciliationId;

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

  /** By the attempt that was last heard from. */
  long rowsRead;

  /** The process that was first heard from since the work was issued. Any other is dismissed. */
  @Nullable String holder;

  @Nullable Instant deadline;

  /** Waiting work is not issued before this, and so has no deadline and takes no share. */
  @Nullable Instant notBefore;

  /** The deadline passed, and there has been no sign of life since. */
  boolean overdue;

  /** The attempt that counts, and its result. */
  @Nullable String attempt;

  @Nullable String result;

  Assignment() {}

  Assignment(OpenReconciliation open, @Nullable Task task) {
    this.id = (task == null ? open.planning() : open.idOf(task.path())).toString();
    this.reconciliationId = open.id;
    this.queueId = open.queueId;
    this.position = open.position;
    this.turn = open.tasks;
    this.task = task == null ? null : Json.write(task);
    this.state = State.WAITING;
  }

  boolean isPlanning() {
    return task == null;
  }

  Task task() {
    return Json.read(requireNonNull(task), Task.class);
  }

  WorkId idIn(OpenReconciliation open) {
    return isPlanning() ? open.planning() : open.idOf(task().path());
  }

  /** The message that asks for this work. */
  Message request(OpenReconciliation open) {
    return isPlanning()
        ? new Message.PlanRequest(
            idIn(open),
            open.definition(),
            open.drill,
            lane,
            issues > 1,
            open.listed(),
            StoppedWork.planOf(open),
            open.earlierFingerprint)
        : new Message.TaskRequest(idIn(open), open.plan(), task(), lane, issues > 1);
  }

  void issue(int chosenLane, Instant due) {
    state = State.ISSUED;
    lane = chosenLane;
    issues++;
    deadline = due;
    overdue = false;
    holder = null;
    rowsRead = 0;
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
