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
    try (HeldRun run = new HeldRun(stack)) {
      Api.expect(
          200, stack.api.request("/runs/" + run.id + "/cancel").POST(BodyPublishers.noBody()));

      assertThat(stack.api.awaitReport(run.id).get("status").asText()).isEqualTo("cancelled");
      eventually("the query stopped", () -> !run.hasWaitingQuery());
    }
  }

  @Test
  @Order(3)
  void killedWorkersStillGiveOneVerdictAndOneLedgerEntry(SharedStack stack) throws Exception {
    String run;
    try (HeldRun held = new HeldRun(stack)) {
      run = held.id;
      for (String worker : WORKERS) {
        stack.process(worker).destroyForcibly();
      }
    }

    JsonNode summary = stack.api.awaitReport(run).at("/reconciliations/0/summary");

    assertThat(summary.get("modified").asInt()).isEqualTo(5);
    assertThat(summary.get("missing_in_target").asInt()).isEqualTo(2);
    assertThat(summary.get("missing_in_source").asInt()).isEqualTo(1);
    assertThat(stack.api.ledgerEntries(run)).hasSize(1);
    assertThat(stack.output()).contains("worker-1 exited", "worker-2 exited");
  }

  @Test
  @Order(4)
  void aRunThatIsAcceptedWhileKafkaIsAwayEndsOnceItIsBack(SharedStack stack) throws Exception {
    ProcessHandle kafka = stack.process("kafka");
    kafka.destroyForcibly();
    eventually("Kafka died", () -> !kafka.isAlive());

    String run = stack.api.submit(SharedStack.suite("patient", "prices"));

    assertThat(stack.api.awaitReport(run).at("/reconciliations/0/summary/modified").asInt())
        .isEqualTo(1);
    assertThat(stack.api.ledgerEntries(run)).hasSize(1);
  }
}
