package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SharedStack.Resolver.class)
class ServedDiffTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    shop orders copy orders                                  | 1 | "id"
    shop orders copy orders --tolerance 1                    | 1 | "id"
    shop orders copy orders --mode aggregate --group-by region | 1 | _measure_sum_amount
    shop prices shop orders --columns amount --where id<9    | 0 | filtered
    shop prices copy prices                                  | 1 | no primary key
    shop copy --include orders,prices                        | 1 | structure_summary
    shop order copy orders                                   | 3 | no table order
    shop orders copy prices                                  | 3 | Only in the source: note
    shop orders shop prices --columns amount --where note=note | 3 | target refuses --where
    shop orders copy nothing_like_it                         | 2 | does not exist
    """)
  void diffEndsAlikeHereAndThroughTheServices(
      String words, int exitCode, String said, SharedStack stack) throws Exception {
    Outcome local = diff(stack.api.token(), words, "--connections", stack.connections);
    Outcome served = diff(stack.api.token(), words, "--server", stack.api.url());

    assertThat(served.exitCode()).as(served.err()).isEqualTo(local.exitCode()).isEqualTo(exitCode);
    assertThat(served.out() + served.err()).contains(said);
    assertThat(served.err().replace("--server " + stack.api.url(), ""))
        .isEqualTo(local.err().replace("--connections '" + stack.connections + "'", ""));
    if (exitCode != 3) {
      assertThat(SameReportTest.verdicts(served)).isEqualTo(SameReportTest.verdicts(local));
    }
  }

  @Test
  void aDiscoveredSuiteRunsAndItsStructureIsInTheReport(SharedStack stack) throws Exception {
    JsonNode found =
        Api.expect(
            200,
            stack
                .api
                .request("/discoveries?source=shop&target=copy&include=orders&structure=true")
                .POST(BodyPublishers.noBody()));
    JsonNode report = stack.api.awaitReport(stack.api.submit(found.get("suite").asText()));

    assertThat(found.get("tables").asInt()).isOne();
    assertThat(report.at("/reconciliations/0/structure_summary/tables").asInt()).isOne();
    assertThat(report.at("/reconciliations/1/status").asText()).isEqualTo("mismatched");
    Api.expect(
        400,
        stack.api.request("/discoveries?source=shop&target=nowhere").POST(BodyPublishers.noBody()));
    Api.expect(
        422,
        stack
            .api
            .request("/discoveries?source=shop&target=copy.nowhere")
            .POST(BodyPublishers.noBody()));
  }

  @Test
  void aSurveyNeedsWhatARunNeeds(SharedStack stack) throws Exception {
    assertRefused("allow_sql", stack.api.token(), "--where id<9", stack);
    assertRefused("allow_values", stack.api.token(), "--show-values", stack);
    assertRefused("may only read", SharedStack.READ_TOKEN, "", stack);
    assertRefused("does not accept the token", "not-the-token-but-as-long-as-one", "", stack);
  }

  @Test
  void aSurveyQuotesNoCell(SharedStack stack) throws Exception {
    String suite =
        """
    name: surveyed
    reconciliations:
      dates:
        source: {connection: export}
        target: {connection: shop, query: "SELECT 1 AS id, current_date AS amount"}
      prices:
        source: {connection: export}
        target: {connection: shop, table: orders, columns: [id, amount]}
    """;

    JsonNode answer =
        Api.expect(
            200, stack.api.request("/checks?survey=true").POST(BodyPublishers.ofString(suite)));

    assertThat(answer.at("/reconciliations/0/survey/obstacle/cause").asText()).isEqualTo("file");
    assertThat(answer.at("/reconciliations/1/survey/key")).hasToString("[\"ID\"]");
    assertThat(answer.toString()).doesNotContain("1,25", "2,51");
  }

  /** The misspelt key would be refused in other words if the survey had been made. */
  private void assertRefused(String cause, String token, String flags, SharedStack stack)
      throws Exception {
    Outcome outcome =
        diff(token, "shop orders copy orders --key idd " + flags, "--server", stack.api.url());
    assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(3);
    assertThat(outcome.err()).contains(cause);
  }

  private Outcome diff(String token, String words, String flag, Object value) throws Exception {
    ProcessBuilder command = Installed.tieout(folder, "diff", "-o", "json", flag, value);
    command.command().addAll(List.of(words.split(" ")));
    command.environment().put("TIEOUT_TOKEN", token);
    return Outcome.of(command);
  }
}
