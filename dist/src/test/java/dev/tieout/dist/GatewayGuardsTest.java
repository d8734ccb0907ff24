package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedStack.Resolver.class)
class GatewayGuardsTest {
  private static final String SUITE = SharedStack.suite("guards", "prices");
  private static final String TARGET = "{connection: copy, table: prices}";

  @ParameterizedTest
  @ValueSource(strings = {"", "not-the-token-but-as-long-as-one"})
  void everyRouteNeedsTheToken(String token, SharedStack stack) throws Exception {
    String run = "/runs/" + stack.api.submit(SUITE);
    Api stranger = new Api(stack.api.url(), token);

    for (String route :
        List.of("/runs", run, run + "/rows", "/events", "/ledger", "/ledger/verify")) {
      assertThat(Api.send(stranger.request(route)).statusCode()).as(route).isEqualTo(401);
    }
    Api.expect(401, stranger.submission(SUITE));
    Api.expect(401, stranger.request(run + "/cancel").POST(BodyPublishers.noBody()));
  }

  static Stream<Arguments> refusedSuites() {
    return Stream.of(
        Arguments.of("connections", SUITE + "connections: {x: {duckdb: {database: x.duckdb}}}"),
        Arguments.of("connections", SUITE + "connections: {x: {file: {path: x.csv}}}"),
        Arguments.of(
            "takes no query", SUITE.replace(TARGET, "{connection: export, query: SELECT 1}")),
        Arguments.of("setup", SUITE + "setup: {shop: [SELECT 1]}"),
        Arguments.of("teardown_file", SUITE + "teardown_file: {shop: x.sql}"),
        Arguments.of("${", SUITE.replace(TARGET, "{connection: copy, table: '${HOME}'}")),
        Arguments.of("allow_sql", SUITE.replace(TARGET, "{connection: copy, query: SELECT 1}")),
        Arguments.of(
            "allow_sql", SUITE.replace(TARGET, "{connection: copy, table: prices, where: id > 0}")),
        Arguments.of(
            "allow_values", SUITE + "    reporting: {level: detailed, consent_acknowledged: true}"),
        Arguments.of("nowhere", SUITE.replace("copy", "nowhere")));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("refusedSuites")
  void aRefusalIsAProblemDocumentThatNamesTheCause(String cause, String suite, SharedStack stack)
      throws Exception {
    HttpResponse<String> response = Api.send(stack.api.submission(suite));

    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("application/problem+json");
    assertThat(Api.JSON.readTree(response.body()).get("detail").asText()).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/ledger?tabel=x",
        "/ledger?table=a&table=b",
        "/runs?state=failed",
        "/suites/x?y=1",
        "/events?type=mismach",
        "/ledger/report"
      })
  void aParameterIsNeverPassedOver(String route, SharedStack stack) throws Exception {
    assertThat(Api.expect(400, stack.api.request(route)).get("detail").asText()).isNotEmpty();
  }

  @Test
  void manyLargeSuitesAtOnceAreAnsweredOrRefused(SharedStack stack) throws Exception {
    ProcessHandle gateway = stack.process("gateway");
    String growing =
        IntStream.range(0, 7)
            .mapToObj(n -> "  v%d: '%s'\n".formatted(n + 1, "{{ v%d }}".formatted(n).repeat(10)))
            .collect(Collectors.joining("", "title: '{{ v7 }}'\nvariables:\n  v0: ąąąąą\n", ""));
    List<CompletableFuture<HttpResponse<String>>> answers = new ArrayList<>();
    for (String more :
        List.of(
            growing,
            "description: ą" + "x".repeat(8_000_000),
            "description: " + "x".repeat(9_000_000))) {
      HttpRequest check =
          stack.api.request("/checks?db=false").POST(BodyPublishers.ofString(SUITE + more)).build();
      for (int sent = 0; sent < 5; sent++) {
        answers.add(Api.HTTP.sendAsync(check, HttpResponse.BodyHandlers.ofString()));
      }
    }

    assertThat(answers.stream().map(answer -> answer.join().statusCode()))
        .contains(200, 400, 413)
        .isSubsetOf(200, 400, 413, 429);
    assertThat(gateway.isAlive()).isTrue();
  }

  @Test
  void sqlOnAFileOpensNoOtherFile(SharedStack stack) throws Exception {
    Path other = Files.writeString(stack.folder.resolve("private.csv"), "id\n1\n");
    String target = "{connection: export, where: \"id IN (FROM '%s')\"}".formatted(other);
    String suite = SUITE.replace(TARGET, target) + "    mode: row_count";

    JsonNode report = stack.api.awaitReport(stack.api.submit(suite));

    assertThat(report.at("/reconciliations/0/error").asText()).contains("Permission");
  }

  @Test
  void aRepeatedSubmissionWithOneKeyIsOneRun(SharedStack stack) throws Exception {
    String suite = SharedStack.suite("repeated", "prices");
    HttpRequest.Builder submission = stack.api.submission(suite).header("Idempotency-Key", "once");

    JsonNode first = Api.expect(202, submission);

    assertThat(Api.expect(202, submission)).isEqualTo(first);
    assertThat(stack.api.get("/runs?suite=repeated").get("runs")).hasSize(1);
    Api.expect(422, stack.api.submission(SUITE).header("Idempotency-Key", "once"));
  }
}
