package dev.tieout.audit.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tieout.audit.Outside;
import dev.tieout.audit.Recording;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.Topic;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.verdict.Status;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DeadlinesTest {
  @Inject Assembler assembler;
  @Inject OperatorConnections catalog;
  @Inject Deadlines deadlines;
  @Inject Submissions submissions;
  @Inject RunReports runs;
  @Inject Outside outside;

  private Recording recording;
  private String runId;
  private WorkId planning;

  @BeforeEach
  void startARun() {
    catalog.store(
        new Message.ConnectionsDescribed(
            Map.of("shop", new ConnectionPolicy(2, false, false, false, false, false)), List.of()));
    recording = Recording.at("with_keys");
    runId = submissions.submit(recording.request(null, "")).runId();
    planning = WorkId.planning(runId, 0);
    outside.read(Topic.RUN_REQUESTS, 1, body -> body.contains(runId));
  }

  @AfterEach
  void endTheRun() {
    submissions.cancel(runId);
  }

  @Test
  void aSilentTaskIsIssuedAgainAndThenFailsByName() {
    assembler.accept(new Message.PlanMade(planning, "plan", recording.planned()));

    await()
        .atMost(Outside.PATIENCE)
        .pollInSameThread()
        .until(
            () -> {
              deadlines.sweep(tomorrow());
              return runs.state(runId).status() == Status.FAILED;
            });

    assertThat(runs.report(runId, true).reconciliations().get(0).error())
        .contains(recording.planned().plan().describe(recording.planned().tasks().get(0)))
        .contains("5 times");
    // The planner makes the first issue.
    assertThat(outside.read(Topic.SEGMENT_TASKS, 4, body -> body.contains(runId))).hasSize(4);
  }

  @Test
  void aHeartbeatThatWasOnlyHeldUpKeepsTheWork() {
    QuarkusTransaction.requiringNew()
        .run(
            () -> {
              deadlines.sweep(tomorrow());
              assembler.accept(new Message.Heartbeat(planning, "a", 0, List.of()));
            });
    assembler.accept(new Message.Overdue(planning, 1));

    assertThat(
            QuarkusTransaction.requiringNew()
                .call(() -> Assignment.<Assignment>findById(planning.toString()).issues))
        .isEqualTo(1);
  }

  @Test
  void workThatIsGivenBackIsNeverHeldAgainstTheRun() {
    for (int restarts = 0; restarts < 8; restarts++) {
      assembler.accept(new Message.Released(planning, "a"));
    }

    outside.read(Topic.RUN_REQUESTS, 9, body -> body.contains(runId));
    assertThat(
            QuarkusTransaction.requiringNew()
                .call(() -> Assignment.<Assignment>findById(planning.toString()).issues))
        .isEqualTo(1);
  }

  @Test
  void progressCountsTheRowsOfATaskThatIsStillReading() {
    assembler.accept(new Message.PlanMade(planning, "plan", recording.planned()));
    assembler.accept(
        new Message.Heartbeat(
            planning.task("plan", recording.planned().tasks().get(0)),
            "a",
            1234,
            List.of("shop is paused")));

    assertThat(runs.report(runId, false).progress().rowsCompared()).isEqualTo(1234);
    assertThat(runs.report(runId, false).progress().waiting()).containsExactly("shop is paused");
  }

  @Test
  void cancelledWorkIsToldToStopForAsLongAsItIsHeardFrom() {
    submissions.cancel(runId);
    outside.read(Topic.CANCELLATIONS, 1, body -> body.contains(runId));
    assembler.accept(new Message.Heartbeat(planning, "a", 0, List.of()));

    assertThat(outside.read(Topic.CANCELLATIONS, 2, body -> body.contains(runId))).hasSize(2);
    assertThat(runs.state(runId).status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void workHasOneHolderAndAnyOtherIsDismissed() {
    assembler.accept(new Message.Heartbeat(planning, "first", 0, List.of()));
    assembler.accept(new Message.Heartbeat(planning, "second", 0, List.of()));
    assembler.accept(new Message.Released(planning, "second"));

    assertThat(outside.read(Topic.CANCELLATIONS, 1, body -> body.contains(runId)))
        .extracting(record -> Letter.open(record.value()))
        .containsExactly(new Message.Dismissed(planning, "second"));
    assertThat(
            QuarkusTransaction.requiringNew()
                .call(() -> Assignment.<Assignment>findById(planning.toString()).holder))
        .isEqualTo("first");
  }

  private static Instant tomorrow() {
    return Instant.now().plus(Duration.ofDays(1));
  }
}
