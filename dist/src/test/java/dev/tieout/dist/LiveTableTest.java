package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.Resolver.class)
class LiveTableTest {

  @Test
  void aRowCatchesUpWhileAnotherRunWaitsWithoutAWorkerUntilItIsCancelled(SharedStack stack)
      throws Exception {
    stack.shop.execute("CREATE TABLE late AS SELECT 1 AS id");
    stack.copy.execute("CREATE TABLE late (id int)");
    String suite = SharedStack.suite("live", "late") + "    confirm: {after: %s, attempts: 10}\n";
    String patient = stack.api.submit(suite.formatted("1h"));
    awaitTheWait(stack, patient);
    String run = stack.api.submit(suite.formatted("1s"));
    awaitTheWait(stack, run);
    stack.copy.execute("INSERT INTO late VALUES (1)");

    JsonNode report = stack.api.awaitReport(run);

    assertThat(report.get("status").asText()).isEqualTo("passed");
    assertThat(report.at("/reconciliations/0/summary/caught_up").asInt()).isOne();
    assertThat(stack.api.get("/runs/" + run + "/rows").findValues("key")).isEmpty();
    assertThat(stack.api.get("/runs/" + patient).get("status").asText()).isEqualTo("running");
    Api.send(stack.api.request("/runs/" + patient + "/cancel").POST(BodyPublishers.noBody()));
    assertThat(stack.api.awaitReport(patient).get("status").asText()).isEqualTo("cancelled");
  }

  /** The fetch and the first reading again are done. */
  private static void awaitTheWait(SharedStack stack, String run) throws Exception {
    eventually(
        "confirm began to wait",
        () -> stack.api.get("/runs/" + run).at("/progress/tasks_done").asInt() >= 2);
  }
}
