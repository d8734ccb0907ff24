package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/** The kills come last, since the others need both workers at their posts. */
@ExtendWith(SharedStack.Resolver.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WorkersTest {
  private static final List<String> WORKERS = List.of("worker-1", "worker-2");
  private static final int TASKS_AT_ONCE = 4;

  @Test
  @Order(1)
  void bothWorkersTakePartInOneBigTable(SharedStack stack) throws Exception {
    String table =
        """
        CREATE UNLOGGED TABLE big AS SELECT i AS id, i % 97 AS v FROM generate_series(1, 1000000) i;
        ALTER TABLE big ADD PRIMARY KEY (id);
        ANALYZE big;
        """;
    stack.shop.execute(table);
    stack.copy.execute(table, "UPDATE big SET v = -1 WHERE id % 10000 = 1");

    String run = stack.api.submit(SharedStack.suite("shared", "big"));

    assertThat(stack.api.awaitReport(run).at("/reconciliations/0/summary/modified").asInt())
        .isEqualTo(100);
    for (String worker : WORKERS) {
      assertThat(stack.log(worker).lines())
          .as(worker)
          .anyMatch(line -> line.contains(run) && line.contains(" took "));
    }
  }

  @Test
  @Order(2)
  void cancellingStopsTheQueryInTheDatabase(SharedStack stack) throws Exception {
    try (HeldRun run = HeldRun.atOneRow(stack)) {
      Api.expect(
          200, stack.api.request("/runs/" + run.id + "/cancel").POST(BodyPublishers.noBody()));

      assertThat(stack.api.awaitReport(run.id).get("status").asText()).isEqualTo("cancelled");
      eventually("the query stopped", () -> run.waitingQueries() == 0);
    }
  }

  @Test
  @Order(3)
  void aRunInProgressUsesAddedWorkersAndOutlastsStoppedOnes(SharedStack stack) throws Exception {
    ProcessHandle second = stack.process("worker-2");
    assertThat(workers(stack, "1").out()).isEqualTo("1 worker\n");
    assertThat(second.isAlive()).isFalse();
    assertThat(stack.data.resolve("pids/worker-2.pid")).doesNotExist();

    String run;
    try (HeldRun held = HeldRun.atManyTasks(stack)) {
      run = held.id;
      eventually("the one worker is full", () -> held.waitingQueries() == TASKS_AT_ONCE);

      // No task can end, so new workers can only get the four that wait in the first. With one
      // more, Kafka might give all of those back to it.
      assertThat(workers(stack, "3").out()).isEqualTo("3 workers\n");
      eventually("the added workers took tasks", () -> held.waitingQueries() > TASKS_AT_ONCE);

      assertThat(workers(stack, "1").exitCode()).isZero();
      eventually("their queries stopped", () -> held.waitingQueries() == TASKS_AT_ONCE);
    }

    assertThatOrdersWereCompared(stack, run);
    assertThat(stack.log("audit").lines())
        .noneMatch(line -> line.contains(run) && line.contains("fell silent"));
    assertThat(workers(stack, "2").exitCode()).isZero();
    assertThat(workers(stack).out()).isEqualTo("2 workers\n");
    assertThat(stack.process("worker-2").isAlive()).isTrue();
  }

  @Test
  @Order(4)
  void killedWorkersStillGiveOneVerdictAndOneLedgerEntry(SharedStack stack) throws Exception {
    String run;
    try (HeldRun held = HeldRun.atOneRow(stack)) {
      run = held.id;
      for (String worker : WORKERS) {
        stack.process(worker).destroyForcibly();
      }
    }

    assertThatOrdersWereCompared(stack, run);
    assertThat(stack.output()).contains("worker-1 exited", "worker-2 exited");
  }

  @Test
  @Order(5)
  void aRunThatIsAcceptedWhileKafkaIsAwayEndsOnceItIsBack(SharedStack stack) throws Exception {
    ProcessHandle kafka = stack.process("kafka");
    kafka.destroyForcibly();
    eventually("Kafka died", () -> !kafka.isAlive());

    String run = stack.api.submit(SharedStack.suite("patient", "prices"));

    assertThat(stack.api.awaitReport(run).at("/reconciliations/0/summary/modified").asInt())
        .isEqualTo(1);
    assertThat(stack.api.ledgerEntries(run)).hasSize(1);
  }

  private static void assertThatOrdersWereCompared(SharedStack stack, String run) throws Exception {
    JsonNode summary = stack.api.awaitReport(run).at("/reconciliations/0/summary");

    assertThat(summary.get("modified").asInt()).isEqualTo(5);
    assertThat(summary.get("missing_in_target").asInt()).isEqualTo(2);
    assertThat(summary.get("missing_in_source").asInt()).isEqualTo(1);
    assertThat(stack.api.ledgerEntries(run)).hasSize(1);
  }

  private static Outcome workers(SharedStack stack, String... count) throws Exception {
    ProcessBuilder command = Installed.tieout(stack.folder, "workers", "--data", stack.data);
    command.command().addAll(List.of(count));
    return Outcome.of(command);
  }
}
