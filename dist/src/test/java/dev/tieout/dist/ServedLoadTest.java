package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Lakes, lists and labels, through the services. */
@ExtendWith(SharedStack.Resolver.class)
class ServedLoadTest {
  private static final String SUITE =
      """
      name: loaded
      reconciliations:
        orders:
          source:
            - {connection: shop, table: orders, where: id > 2, columns: [id, amount]}
            - {connection: lake}
          target: {connection: copy, table: orders, columns: [id, amount]}
          key_columns: [id]
      """;

  @Test
  void eachRunReadsItsOwnDayAndIsFoundByItsLabel(SharedStack stack) throws Exception {
    write(stack, "2026-01-01/id=1/part-0.jsonl", "{\"amount\": 1.25}\n");
    write(stack, "2026-01-02/part-0.csv", "id,amount\r\n1,1.25\n2,2.5\n");
    Api api = stack.api;
    Api.expect(201, api.request("/suites/loaded").PUT(BodyPublishers.ofString(SUITE)));

    String stored =
        Api.expect(
                202,
                api.request("/suites/loaded/runs")
                    .POST(
                        BodyPublishers.ofString(
                            "{\"now\": \"2026-01-02\", \"annotations\": {\"night\": \"first\"}}")))
            .get("run_id")
            .asText();
    assertThat(counts(api.awaitReport(stored))).isEqualTo("[49998, 1]");
    assertThat(counts(api.awaitReport(api.submit("now: 2026-01-03\n" + SUITE))))
        .isEqualTo("[49998, 2]");

    Path suite = Files.writeString(stack.folder.resolve("loaded.yaml"), SUITE);
    ProcessBuilder command =
        Installed.tieout(
            stack.folder,
            "run",
            suite,
            "--server",
            api.url(),
            "--now",
            "2026-01-03",
            "--annotation",
            "night=second",
            "-o",
            "json");
    command.environment().put("TIEOUT_TOKEN", api.token());
    JsonNode report = Api.JSON.readTree(Outcome.of(command).out());
    assertThat(report.at("/reconciliations/0/summary"))
        .hasToString("{\"missing_in_target\":2,\"missing_in_source\":1,\"modified\":5}");

    JsonNode entries = api.get("/ledger?annotation=night%3Dfirst").get("entries");
    assertThat(entries.findValuesAsText("run_id")).containsExactly(stored);
    assertThat(entries.at("/0/now").asText()).startsWith("2026-01-02T00:00:00");
    assertThat(api.get("/ledger?annotation=night").get("entries")).hasSize(2);
    assertThat(api.get("/runs?suite=loaded").at("/runs/0/annotations/night/0").asText())
        .isEqualTo("second");
    Api.expect(400, api.request("/runs?now=soon").POST(BodyPublishers.ofString(SUITE)));
  }

  @Test
  void plannerAndWorkersReadADeltaTable(SharedStack stack) throws Exception {
    Path folder = Files.createDirectory(stack.folder.resolve("exporting"));
    Outcome.of(
        Installed.tieout(
            folder,
            "diff",
            "shop",
            "prices",
            "copy",
            "prices",
            "--key",
            "id",
            "--connections",
            stack.connections));
    Outcome.of(
        Installed.tieout(
            folder, "ledger", "export", "--format", "delta", "--to", "../lake/2026-02-01"));

    JsonNode report =
        stack.api.awaitReport(
            stack.api.submit(
                """
                name: delta
                now: 2026-02-02
                reconciliations:
                  audit:
                    source: {connection: lake, columns: [kind, source_count]}
                    target: {connection: shop, query: "SELECT 'MODIFIED' AS kind, 99 AS source_count"}
                """));
    assertThat(report.get("status").asText()).as(report.toString()).isEqualTo("passed");
    assertThat(report.at("/reconciliations/0/source/engine").asText()).isEqualTo("delta");
  }

  private static String counts(JsonNode report) {
    assertThat(report.get("status").asText()).as(report.toString()).isEqualTo("mismatched");
    return report.at("/reconciliations/0/source/parts").findValuesAsText("count").toString();
  }

  private static void write(SharedStack stack, String name, String text) throws Exception {
    Path file = stack.folder.resolve("lake").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
