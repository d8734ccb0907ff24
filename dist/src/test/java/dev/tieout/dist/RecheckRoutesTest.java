package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.Resolver.class)
class RecheckRoutesTest {
  @TempDir Path folder;

  @Test
  void aRepairPassesItsRecheck(SharedStack stack) throws Exception {
    stack.shop.execute("CREATE TABLE repaired AS SELECT 1 AS id, 10 AS n");
    stack.copy.execute("CREATE TABLE repaired AS SELECT 1 AS id, 11 AS n");
    String first = stack.api.submit(SharedStack.suite("repair", "repaired"));
    assertThat(stack.api.awaitReport(first).get("status").asText()).isEqualTo("mismatched");
    stack.copy.execute("UPDATE repaired SET n = 10");

    HttpRequest.Builder recheck =
        post(stack, first + "/recheck").header("Idempotency-Key", "repair");
    String second = Api.expect(202, recheck).get("run_id").asText();

    JsonNode report = stack.api.awaitReport(second);
    assertThat(report.get("status").asText()).isEqualTo("passed");
    assertThat(report.at("/parent/run_id").asText()).isEqualTo(first);
    assertThat(Api.expect(202, recheck).get("run_id").asText()).isEqualTo(second);
    assertThat(Api.expect(409, post(stack, second + "/recheck")).get("detail").asText())
        .contains("nothing to recheck");
    Api.expect(404, post(stack, "nope/recheck"));
    Api.expect(400, post(stack, first + "/recheck?include=nope"));
    Api.expect(400, post(stack, first + "/drill-deeper?add_group_colum=n"));
  }

  @Test
  void theCommandLineDrillsDeeperThroughTheGateway(SharedStack stack) throws Exception {
    String total =
        SharedStack.suite("total", "prices")
            .replace(
                "key_columns: [id]",
                "mode: aggregate\n    aggregate: {measures: [{column: amount, function: SUM}]}");
    String first = stack.api.submit(total);
    stack.api.awaitReport(first);
    ProcessBuilder command =
        Installed.tieout(
            folder,
            "drill-deeper",
            first,
            "--add-group-column",
            "region",
            "-o",
            "json",
            "--server",
            stack.api.url());
    command.environment().put("TIEOUT_TOKEN", stack.api.token());

    Outcome deeper = Outcome.of(command);

    assertThat(deeper.exitCode()).as(deeper.err()).isEqualTo(1);
    assertThat(Api.JSON.readTree(deeper.out()).at("/reconciliations/0/groups"))
        .extracting(group -> group.at("/key/region").asText())
        .containsExactly("région 2");
  }

  private static HttpRequest.Builder post(SharedStack stack, String route) {
    return stack.api.request("/runs/" + route).POST(BodyPublishers.noBody());
  }
}
