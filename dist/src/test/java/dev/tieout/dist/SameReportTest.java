package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.Resolver.class)
class SameReportTest {
  private static final String EVERY_MODE =
      """
      name: every-mode
      reconciliations:
        rows:
          source: {connection: shop, table: orders}
          target: {connection: copy, table: orders}
          key_columns: [id]
          bisection: {factor: 4, threshold: 500}
        counts:
          source: {connection: shop, table: orders}
          target: {connection: copy, table: orders}
          key_columns: [id]
          mode: row_count
        totals:
          source: {connection: shop, table: orders}
          target: {connection: copy, table: orders}
          mode: aggregate
          aggregate: {measures: [{column: amount, function: [SUM, MAX]}], group_columns: [region]}
        parity:
          source: {connection: shop, table: prices}
          target: {connection: copy, table: prices}
          key_columns: [id]
          mode: parity
          partition_columns: [region]
          aggregate: {measures: [{column: amount, function: SUM}]}
        confirmed:
          source: {connection: shop, table: orders}
          target: {connection: copy, table: orders}
          key_columns: [id]
          confirm: {after: 100ms, attempts: 1}
          accept:
            - {key: {id: 7}, columns: [amount], reason: FIN-12}
            - {key: {id: 9}, reason: FIN-13}
        explained:
          source: {connection: shop, query: "SELECT id, upper(region) AS region FROM prices WHERE id < 90"}
          target: {connection: copy, table: prices, columns: [id, region]}
          key_columns: [id]
        equal:
          source: {connection: shop, table: regions}
          target: {connection: copy, table: regions}
          key_columns: [region]
        file:
          source: {connection: export}
          target: {connection: shop, table: prices, columns: [id, amount], where: id < 3}
          key_columns: [id]
        broken:
          source: {connection: shop, table: orders}
          target: {connection: copy, table: no_such_table}
          key_columns: [id]
      """;

  /** What a run measures, or chooses from its measurements. */
  private static final List<String> MEASURED =
      List.of("strategy", "queries", "rows_fetched", "query_millis");

  @TempDir Path folder;

  @Test
  void everyModeReportsAlikeInOneProcessAndThroughTheServices(SharedStack stack) throws Exception {
    Files.writeString(folder.resolve("suite.yaml"), EVERY_MODE);

    Outcome local = run(stack, "--connections", stack.connections, "local.csv");
    Outcome served = run(stack, "--server", stack.api.url(), "served.csv");

    assertThat(served.exitCode()).as(served.err()).isEqualTo(local.exitCode()).isEqualTo(2);
    JsonNode reports = verdicts(served);
    assertThat(reports.toPrettyString()).isEqualTo(verdicts(local).toPrettyString());
    assertThat(reports)
        .extracting(report -> report.get("status").asText())
        .containsExactly(
            "mismatched",
            "mismatched",
            "mismatched",
            "mismatched",
            "mismatched",
            "mismatched",
            "passed",
            "mismatched",
            "failed");
    assertThat(reports.get(4).at("/summary/accepted").asInt()).isOne();
    assertThat(reports.get(5).findValuesAsText("pattern"))
        .containsExactly("letter_case", "key_range");
    assertThat(reports.get(0).get("rows"))
        .extracting(row -> row.at("/key/id").asInt())
        .containsExactly(-1, 7, 8, 10007, 20007, 30007, 40007, 40008);
    assertThat(Files.readAllLines(folder.resolve("served.csv")))
        .hasSizeGreaterThan(8)
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("local.csv")));
  }

  private Outcome run(SharedStack stack, String flag, Object value, String rowsFile)
      throws Exception {
    ProcessBuilder command =
        Installed.tieout(
            folder, "run", "suite.yaml", "-o", "json", "--rows-out", rowsFile, flag, value);
    command.environment().put("TIEOUT_TOKEN", stack.api.token());
    return Outcome.of(command);
  }

  static JsonNode verdicts(Outcome outcome) throws Exception {
    JsonNode reports = Api.JSON.readTree(outcome.out()).get("reconciliations");
    assertThat(reports).as(outcome.err()).isNotNull();
    for (JsonNode report : reports) {
      ((ObjectNode) report).remove(MEASURED);
      ((ObjectNode) report.get("source")).remove(MEASURED);
      ((ObjectNode) report.get("target")).remove(MEASURED);
    }
    return reports;
  }
}
