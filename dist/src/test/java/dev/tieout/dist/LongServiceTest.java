package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What services that run for years, beside busy databases, have to take. */
@ExtendWith(SharedStack.Resolver.class)
class LongServiceTest {
  @Test
  void aCancelledRunIsResumedWithEachDifferenceOnce(SharedStack stack) throws Exception {
    String first;
    try (HeldRun held = HeldRun.atOneRowOfManyTasks(stack)) {
      first = held.id;
      eventually(
          "the other tasks ended",
          () -> stack.api.get("/runs/" + held.id).at("/progress/differences").asInt() == 8);
      Api.expect(409, post(stack, first + "/resume"));
      Api.expect(200, post(stack, first + "/cancel"));
    }
    stack.copy.execute("UPDATE orders SET amount = amount - 1 WHERE id = 7");
    JsonNode resumed;
    try {
      resumed =
          stack.api.awaitReport(
              Api.expect(202, post(stack, first + "/resume")).get("run_id").asText());
    } finally {
      stack.copy.execute("UPDATE orders SET amount = amount + 1 WHERE id = 7");
    }

    assertThat(resumed.at("/parent/relation").asText()).isEqualTo("resume");
    assertThat(resumed.at("/reconciliations/0/resumed/oldest_read_at").isTextual()).isTrue();
    assertThat(resumed.at("/reconciliations/0/source/count").asInt()).isEqualTo(50_000);
    assertThat(rows(stack, resumed)).hasSize(8).doesNotHaveDuplicates();
    Api.expect(409, post(stack, resumed.get("run_id").asText() + "/resume"));
    assertThat(
            stack
                .auditDatabase()
                .value("SELECT count(*) FROM stopped_comparison WHERE id LIKE '" + first + "%'"))
        .isEqualTo("0");
  }

  @Test
  void aResumedRunCarriesOverItsVerdictsAndTheirRowsCanBeRechecked(SharedStack stack)
      throws Exception {
    String late =
        "  awaited: {source: {connection: shop, table: awaited}, target: {connection: copy, table: awaited}, key_columns: [id]}\n";
    String first = stack.api.submit(SharedStack.suite("carried", "prices") + late);
    assertThat(stack.api.awaitReport(first).get("status").asText()).isEqualTo("failed");
    Api.expect(400, post(stack, first + "/recheck?rows=true"));
    stack.shop.execute("CREATE TABLE awaited AS SELECT 1 AS id");
    stack.copy.execute("CREATE TABLE awaited AS SELECT 1 AS id");

    String second = Api.expect(202, post(stack, first + "/resume")).get("run_id").asText();
    JsonNode resumed = stack.api.awaitReport(second);
    JsonNode listed =
        stack.api.awaitReport(
            Api.expect(202, post(stack, second + "/recheck?rows=true")).get("run_id").asText());

    assertThat(resumed.get("status").asText()).isEqualTo("mismatched");
    assertThat(resumed.at("/reconciliations/0/resumed/whole").asBoolean()).isTrue();
    assertThat(rows(stack, resumed)).hasSize(1).isEqualTo(rows(stack, listed));
    assertThat(listed.at("/reconciliations/0/coverage/rows").asText()).isEqualTo("listed");
    assertThat(listed.at("/reconciliations/0/source/rows_fetched").asInt()).isEqualTo(1);
    assertThat(stack.api.get("/ledger/verify").get("intact").asBoolean()).isTrue();
  }

  @Test
  void aChangedConnectionsFileTakesEffectAndABrokenOneDoesNot(SharedStack stack) throws Exception {
    String original = Files.readString(stack.connections);
    try {
      Files.writeString(
          stack.connections,
          original.replace("  copy:\n", "  copy:\n    pace: {rows_per_second: 3}\n"));
      eventually("the planner read it", () -> stack.log("planner").contains("are in force"));
      String run = stack.api.submit(SharedStack.suite("paced", "prices"));
      eventually(
          "the pace shows",
          () ->
              stack
                  .api
                  .get("/runs/" + run)
                  .at("/progress/waiting/0")
                  .asText()
                  .contains("3 rows a second"));

      Files.writeString(stack.connections, "connections: {copy: {postgres: {passwort: hunter2}}}");
      eventually(
          "it is refused",
          () ->
              stack.log("worker-1").contains("stay in force")
                  && stack.output().contains("stay in force"));
      assertThat(stack.log("worker-1") + stack.output()).doesNotContain("hunter2");
      assertThat(stack.api.get("/runs/" + run).get("status").asText()).isEqualTo("running");

      Files.writeString(stack.connections, original);
      assertThat(stack.api.awaitReport(run).at("/reconciliations/0/summary/modified").asInt())
          .isEqualTo(1);
    } finally {
      Files.writeString(stack.connections, original);
    }
  }

  @Test
  void aChangedTokenTakesEffectAndAShortOneDoesNot(SharedStack stack) throws Exception {
    Path file = stack.data.resolve("token");
    Api renewed = new Api(stack.api.url(), "a-token-that-replaces-the-first");
    try {
      Files.writeString(file, renewed.token() + "\n");
      eventually(
          "the new token works", () -> Api.send(renewed.request("/runs")).statusCode() == 200);
      Api.expect(401, stack.api.request("/runs"));

      Files.writeString(file, "short");
      eventually("it is refused", () -> stack.log("gateway").contains("stay in force"));
      renewed.get("/runs");
    } finally {
      Files.writeString(file, stack.api.token() + "\n");
      eventually(
          "the first token works", () -> Api.send(stack.api.request("/runs")).statusCode() == 200);
    }
  }

  private static List<JsonNode> rows(SharedStack stack, JsonNode run) throws Exception {
    return stack
        .api
        .get("/runs/" + run.get("run_id").asText() + "/rows")
        .get("rows")
        .valueStream()
        .toList();
  }

  private static HttpRequest.Builder post(SharedStack stack, String route) {
    return stack.api.request("/runs/" + route).POST(BodyPublishers.noBody());
  }
}
