package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.Resolver.class)
class NightlyTest {
  private static final String SUITE =
      """
      # Café stays as it was written.
      schedule: {cron: "30 2 29 2 *", time_zone: Europe/Warsaw}
      variables: {table: prices}
      defaults: {source: {connection: shop}, target: {connection: copy}, key_columns: [region]}
      reconciliations:
        changing: {source: {table: "{{ table }}"}, target: {table: "{{ table }}"}}
        steady: {source: {table: regions}, target: {table: regions}}
      """;

  @Test
  void keepsASuiteAsItWasWritten(SharedStack stack) throws Exception {
    Api api = stack.api;
    Api.expect(201, put(api, "kept", "name: other\n" + SUITE));
    Api.expect(200, put(api, "kept", SUITE));
    JsonNode refused = Api.expect(400, put(api, "kept", SUITE.replace("30 2", "30 25")));
    assertThat(refused.at("/problems/0/field").asText()).isEqualTo("schedule.cron");
    Api.expect(400, put(api, "no%20name", SUITE));

    JsonNode kept = api.get("/suites/kept");
    assertThat(kept.get("text").asText()).isEqualTo(SUITE);
    assertThat(kept.get("next_firing").asText()).endsWith("-02-29T01:30:00Z");
    assertThat(kept.get("saved_by").asText()).isEqualTo("local");
    assertThat(api.get("/suites").findValuesAsText("name")).contains("kept");

    assertThat(Api.send(api.request("/suites/kept").DELETE()).statusCode()).isEqualTo(204);
    Api.expect(404, api.request("/suites/kept").DELETE());
    Api.expect(404, run(api, "kept", ""));
  }

  @Test
  void alertsOfAMismatchAndOfARecoveryThatIsReal(SharedStack stack) throws Exception {
    Api api = stack.api;
    stack.shop.execute("CREATE TABLE stock AS SELECT 'north' AS region, 1 AS n");
    stack.copy.execute("CREATE TABLE stock AS SELECT 'north' AS region, 2 AS n");
    String suite = SUITE.replace("prices", "stock");
    JsonNode saved = Api.expect(201, put(api, "alerting", suite));
    assertThat(saved.get("standing")).hasToString("{\"never_checked\":2}");
    stack.alerts.failOnceFor.set("alerting");

    String broken = finish(api, run(api, "alerting", "").header("Idempotency-Key", "night-1"));
    assertThat(finish(api, run(api, "alerting", "").header("Idempotency-Key", "night-1")))
        .isEqualTo(broken);
    finish(api, run(api, "alerting", "{\"include\": [\"steady\"]}"));
    finish(api, run(api, "alerting", "{\"vars\": {\"table\": \"regions\"}}"));
    finish(api, api.submission("name: alerting\n" + suite.replace("stock", "regions")));
    assertThat(api.get("/suites/alerting").get("standing"))
        .hasToString("{\"mismatched\":1,\"passed\":1}");

    stack.copy.execute("UPDATE stock SET n = 1");
    String mended = finish(api, run(api, "alerting", ""));
    eventually("both alerts came", () -> stack.alerts.about("alerting").size() >= 2);

    assertThat(stack.alerts.about("alerting"))
        .extracting(alert -> alert.get("status").asText() + " " + alert.get("url").asText())
        .containsExactly(
            "mismatched " + api.url() + "/runs/" + broken,
            "recovered " + api.url() + "/runs/" + mended);
    assertThat(api.get("/suites/alerting").at("/last_run/run_id").asText()).isEqualTo(mended);
    assertThat(stack.log("planner")).contains("notify[0] answered 500");
    for (String server : List.of("planner", "audit", "gateway")) {
      assertThat(stack.log(server)).doesNotContain(AlertReceiver.SECRET);
    }
  }

  @Test
  void aChangeToASuiteCanAskThatNobodyElseHasMadeOne(SharedStack stack) throws Exception {
    Api api = stack.api;
    String first =
        Api.send(put(api, "contested", SUITE).header("If-None-Match", "*"))
            .headers()
            .firstValue("ETag")
            .orElseThrow();
    assertThat(Api.send(api.request("/suites/contested")).headers().firstValue("ETag"))
        .contains(first);
    Api.expect(200, put(api, "contested", SUITE + "title: Newer").header("If-Match", first));

    Api.expect(412, put(api, "contested", SUITE + "title: Older").header("If-Match", first));
    Api.expect(412, put(api, "contested", SUITE).header("If-None-Match", "*"));
    Api.expect(412, api.request("/suites/contested").header("If-Match", first).DELETE());
    assertThat(api.get("/suites/contested").get("title").asText()).isEqualTo("Newer");
  }

  @Test
  void theCommandLineTellsTheServicesAnEditFromOtherVariables(SharedStack stack) throws Exception {
    Path file = Files.writeString(stack.folder.resolve("sent.yaml"), SUITE);
    List<String> standings = new ArrayList<>();
    for (String table : List.of("prices", "regions", "edited")) {
      boolean edited = table.equals("edited");
      Files.writeString(file, edited ? SUITE.replace("{{ table }}", "regions") : SUITE);
      ProcessBuilder run =
          Installed.tieout(
              stack.folder, "run", file, "--var", "table=" + table, "--server", stack.api.url());
      run.environment().put("TIEOUT_TOKEN", stack.api.token());
      assertThat(Outcome.of(run).out()).contains("changing");
      standings.add(stack.api.get("/ledger/report?suite=sent").at("/tables/0/standing").asText());
    }

    assertThat(standings).containsExactly("mismatched", "mismatched", "redefined");
  }

  @Test
  void aCheckLeadsToTheLineOfEachFault(SharedStack stack) throws Exception {
    JsonNode problems =
        check(
                stack.api,
                "",
                """
        defaults:
          key_columns: [idd]
        reconciliations:
          first:
            source:
              connection: shop
              table: prices
              where: nothing > 1
            target:
              connection: copy
              table: ordrs
        """)
            .get("problems");

    assertThat(
            problems
                .valueStream()
                .map(problem -> problem.get("line") + " " + problem.get("field").asText()))
        .containsExactly(
            "8 reconciliations.first.source.where",
            "2 reconciliations.first.key_columns",
            "11 reconciliations.first.target.table");
  }

  @Test
  void aCheckGivesEachColumnsPrecisionAndLeavesNoRun(SharedStack stack) throws Exception {
    stack.shop.execute("CREATE TABLE checked (id int, amount numeric(10, 2), day date)");
    stack.copy.execute("CREATE TABLE checked (id int, amount numeric(10, 4), day timestamp)");
    String suite =
        SharedStack.suite("checking", "checked")
            + """
              exact:
                source: {connection: shop, table: checked}
                target: {connection: copy, table: checked}
                comparison: {numeric_scale: exact}
              absent: {source: {connection: shop, table: nowhere}, target: {connection: copy, table: checked}}
            """;

    JsonNode all = check(stack.api, "", suite).get("reconciliations");

    assertThat(all.at("/0/error").isNull()).isTrue();
    assertThat(all.get(0).findValuesAsText("compared_at"))
        .containsExactly("whole numbers", "4 decimal places", "days");
    assertThat(all.get(0).findValuesAsText("exact_fails"))
        .containsExactly(
            "null",
            "the source holds 2 decimal places and the target 4",
            "one side holds a date and the other a timestamp");
    assertThat(all.at("/1/error").asText()).contains("amount", "cannot be compared exactly");
    assertThat(all.at("/1/columns")).hasSize(3);
    assertThat(all.at("/2/error").asText()).contains("nowhere");
    assertThat(check(stack.api, "?db=false", suite).at("/reconciliations/2/error").isNull())
        .isTrue();
    assertThat(stack.api.get("/runs?suite=checking").get("runs")).isEmpty();
  }

  @Test
  void aRecheckIsARunOfItsOwn(SharedStack stack) throws Exception {
    Api api = stack.api;
    String first = finish(api, api.submission(SharedStack.suite("rechecked", "prices")));

    String second =
        finish(api, api.request("/runs/" + first + "/recheck").POST(BodyPublishers.noBody()));

    assertThat(api.get("/runs/" + second).at("/parent/run_id").asText()).isEqualTo(first);
  }

  private static JsonNode check(Api api, String query, String suite) throws Exception {
    return Api.expect(200, api.request("/checks" + query).POST(BodyPublishers.ofString(suite)));
  }

  private static HttpRequest.Builder put(Api api, String name, String suite) {
    return api.request("/suites/" + name).PUT(BodyPublishers.ofString(suite));
  }

  private static HttpRequest.Builder run(Api api, String name, String choices) {
    return api.request("/suites/" + name + "/runs").POST(BodyPublishers.ofString(choices));
  }

  private static String finish(Api api, HttpRequest.Builder request) throws Exception {
    String runId = Api.expect(202, request).get("run_id").asText();
    api.awaitReport(runId);
    return runId;
  }
}
