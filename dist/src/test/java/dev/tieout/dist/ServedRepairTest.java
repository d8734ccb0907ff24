package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A run of the services, repaired from the command line. */
@ExtendWith(SharedStack.Resolver.class)
class ServedRepairTest {
  private static final String TABLE =
      "CREATE TABLE mended AS SELECT n AS id, %d AS x FROM generate_series(1, 1500) n";

  @Test
  void theFindingsComeFromTheGatewayAndTheConnectionsFromTheUser(SharedStack stack)
      throws Exception {
    stack.shop.execute(TABLE.formatted(1));
    stack.copy.execute(TABLE.formatted(2));
    try {
      String suite =
          "name: mended\nreconciliations: {mended: {source: {connection: shop, table: mended}, target: {connection: copy, table: mended}, key_columns: [id]}}";
      String run = stack.api.submit(suite);
      stack.api.awaitReport(run);
      Path folder = Files.createDirectory(stack.folder.resolve("repairing"));
      ProcessBuilder repair =
          Installed.tieout(
              folder,
              "repair",
              run,
              "--server",
              stack.api.url(),
              "--connections",
              stack.connections,
              "--apply",
              "-o",
              "json");
      repair.environment().put("TIEOUT_TOKEN", SharedStack.READ_TOKEN);

      assertThat(Api.JSON.readTree(Outcome.of(repair).out()).path("updated").asInt())
          .isEqualTo(1500);
      assertThat(stack.api.awaitReport(stack.api.submit(suite)).get("status").asText())
          .isEqualTo("passed");
      assertThat(Outcome.of(Installed.tieout(folder, "history")).out())
          .contains(run, "1,500 updated");
      Api.expect(404, stack.api.request("/runs/" + run + "/repair").POST(BodyPublishers.noBody()));
    } finally {
      stack.shop.execute("DROP TABLE mended");
      stack.copy.execute("DROP TABLE mended");
    }
  }
}
