package dev.tieout.core.messages;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Planned;
import dev.tieout.core.plan.Preview;
import dev.tieout.core.plan.Task;
import dev.tieout.core.suite.Receiver.Subscription;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the services tell each other. Any message may arrive twice; none holds a credential. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Message {

  Topic topic();

  /** Messages with one key keep their order. Those too rare to need spreading share one. */
  default String key() {
    return "shared";
  }

  /** A message about one piece of work. */
  sealed interface AboutWork extends Message {
    WorkId work();

    @Override
    default Topic topic() {
      return Topic.SEGMENT_RESULTS;
    }

    @Override
    default String key() {
      return work().comparison();
    }
  }

  /** Something outside any run that needs the operator's file, and so a planner. */
  sealed interface Errand extends Message {
    @Override
    default Topic topic() {
      return Topic.RUN_REQUESTS;
    }
  }

  /** A planner's answer to an {@link Errand}. */
  sealed interface Reply extends Message {
    @Override
    default Topic topic() {
      return Topic.SEGMENT_RESULTS;
    }
  }

  /** Asks a planner for {@link ConnectionsDescribed}. */
  record DescribeConnections() implements Errand {}

  /** The operator's connections and receivers, for the services that hold no credentials. */
  record ConnectionsDescribed(
      Map<String, ConnectionPolicy> connections, List<Subscription> subscriptions)
      implements Reply {}

  /** Asks how one reconciliation of a question would be compared, or for its survey. */
  record PreviewRequest(
      String question, int position, Reconciliation definition, boolean survey, Instant deadline)
      implements Errand {
    @Override
    public String key() {
      return question;
    }
  }

  /** Answers a {@link PreviewRequest}. */
  record PreviewMade(String question, int position, Preview preview) implements Reply {}

  /** Asks for an alert to be posted to the receiver with this id. */
  record AlertRequest(String receiver, String subject, String body) implements Errand {
    @Override
    public String key() {
      return receiver;
    }
  }

  /** The receiver took the alert, or never will. */
  record AlertSettled(String receiver, String subject, boolean accepted) implements Reply {}

  /** The receiver did not take the alert this time, and asks for at least this pause. */
  record AlertDeferred(String receiver, String subject, Duration pause) implements Reply {}

  /**
   * Asks for a plan, and allows its first task to be published on the given partition.
   *
   * @param again whether an earlier attempt fell silent, and may have left queries behind
   * @param listed the only keys to compare, if there are such
   * @param earlier the plan to go on with, if it still holds
   * @param fingerprint of the datasets of an earlier verdict, which stands if they are the same
   */
  record PlanRequest(
      WorkId work,
      Reconciliation definition,
      boolean drill,
      int partition,
      boolean again,
      @Nullable List<Map<String, @Nullable String>> listed,
      @Nullable Plan earlier,
      @Nullable String fingerprint)
      implements AboutWork {
    @Override
    public Topic topic() {
      return Topic.RUN_REQUESTS;
    }
  }

  /** A plan, whose first task the planner publishes next. */
  record PlanMade(WorkId work, String digest, Planned planned) implements AboutWork {}

  /** The earlier plan holds. */
  record PlanHolds(WorkId work) implements AboutWork {}

  /** The earlier verdict stands. */
  record VerdictHolds(WorkId work) implements AboutWork {}

  /** The work cannot be done, and another try would not cure that. */
  record PlanFailed(WorkId work, String error) implements AboutWork {}

  /** Everything that a worker needs to run one task. {@code again} is as for a plan. */
  record TaskRequest(WorkId work, Plan plan, Task task, int partition, boolean again)
      implements AboutWork {
    @Override
    public Topic topic() {
      return Topic.SEGMENT_TASKS;
    }
  }

  /** Findings of one attempt at a task. Two attempts may page the same rows differently. */
  record PageFound(WorkId work, String attempt, FindingPage page) implements AboutWork {}

  /** The end of one attempt at a task. */
  record TaskDone(WorkId work, String attempt, TaskResult result) implements AboutWork {}

  /**
   * A process holds this work, running or waiting for a thread, and has read so many rows.
   *
   * @param waiting why its queries wait, if they do
   */
  record Heartbeat(WorkId work, String holder, long rowsRead, List<String> waiting)
      implements AboutWork {}

  /** A process that was asked to stop gives this work back. That is not held against the work. */
  record Released(WorkId work, String holder) implements AboutWork {}

  /**
   * The audit service's note to itself that a deadline passed. It queues behind the work's
   * heartbeats and results, so a backlog is never mistaken for silence.
   */
  record Overdue(WorkId work, int issue) implements AboutWork {}

  /** The reconciliation that this work belongs to has ended, so all work on it should stop. */
  record Stop(WorkId work) implements AboutWork {
    @Override
    public Topic topic() {
      return Topic.CANCELLATIONS;
    }
  }

  /** This process is to stop the work, which is done or has gone to another. */
  record Dismissed(WorkId work, String holder) implements AboutWork {
    @Override
    public Topic topic() {
      return Topic.CANCELLATIONS;
    }
  }

  /** Rows that count against a connection's rate, for every other process that reads it to hear. */
  record RowsRead(String reader, String connection, long rows) implements Message {
    @Override
    public Topic topic() {
      return Topic.CANCELLATIONS;
    }
  }
}
