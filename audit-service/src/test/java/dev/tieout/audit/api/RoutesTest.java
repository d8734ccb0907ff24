package dev.tieout.audit.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.audit.Outside;
import dev.tieout.audit.Recording;
import dev.tieout.audit.events.Event;
import dev.tieout.audit.runs.Housekeeping;
import dev.tieout.backend.Publisher;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Topic;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RoutesTest {
  @Inject Outside outside;
  @Inject Housekeeping housekeeping;
  @Inject Publisher publisher;

  @Test
  void onlyHealthIsOpen() {
    for (String path : List.of("/api/v1/runs", "/internal/connections", "/q/metrics", "/none")) {
      assertThat(withWrongToken(path)).as(path).isEqualTo(401);
    }
    assertThat(withWrongToken("/q/health/live")).isEqualTo(200);
    assertThat(outside.get("/q/metrics").body()).contains("tieout_tasks_waiting 0");
  }

  @Test
  void aRepeatedRequestIsOneRunAndTheQueueHasALimit() {
    Recording recording = Recording.at("with_keys");
    List<String> runIds =
        Stream.of("a", "b", "c").map(key -> outside.submit(recording.request(key, "x"))).toList();

    assertThat(outside.submit(recording.request("a", "x"))).isEqualTo(runIds.get(0));
    assertThat(outside.post("/internal/runs", recording.request("a", "y")).statusCode())
        .isEqualTo(422);
    assertThat(outside.post("/internal/runs", recording.request("d", "x")).statusCode())
        .isEqualTo(429);
    JsonNode waiting = outside.json("/api/v1/runs/" + runIds.get(0) + "?wait=100ms");
    assertThat(waiting.at("/reconciliations/0/status").asText()).isEqualTo("running");
    assertThat(waiting.at("/progress/reconciliations").asInt()).isEqualTo(1);
    assertThat(outside.get("/api/v1/runs/" + runIds.get(0) + "/rows").statusCode()).isEqualTo(409);
    assertThat(allPages("/api/v1/runs?status=running&limit=2", "run_id"))
        .containsExactly(runIds.get(2), runIds.get(1), runIds.get(0));
    for (String runId : runIds) {
      assertThat(outside.post("/api/v1/runs/" + runId + "/cancel", "").body())
          .contains("cancelled");
    }
  }

  @Test
  void givesEveryRowAsPagesAndAsCsv() {
    String rows = "/api/v1/runs/" + outside.complete(Recording.at("with_keys")) + "/rows";

    assertThat(allPages(rows + "?limit=2", "id"))
        .containsExactlyInAnyOrder("3", "4", "5", "700", "1500", "5000");
    assertThat(outside.get(rows + "?format=csv&reconciliation=pair").body().lines())
        .hasSize(7)
        .contains("pair,hash,MODIFIED,1,1500,amount,,");
    assertThat(outside.get(rows + "?reconciliation=other").statusCode()).isEqualTo(404);
  }

  @Test
  void refusesAMalformedParameterByName() {
    for (String query :
        List.of(
            "runs?limit=0",
            "runs?cursor=x",
            "runs?status=fine",
            "runs/any?wait=1h",
            "ledger?since=yesterday",
            "ledger/verify?head=abc")) {
      HttpResponse<String> answer = outside.get("/api/v1/" + query);
      assertThat(answer.statusCode()).as(query).isEqualTo(400);
      assertThat(answer.headers().firstValue("Content-Type").orElseThrow())
          .startsWith("application/problem+json");
      assertThat(answer.body()).contains(query.replaceAll(".*\\?|=.*", ""));
    }
  }

  @Test
  void theEventStreamResumesWithNoGap() {
    String before = events(null, "id:", 1).get(0);
    String runId = outside.complete(Recording.at("with_keys"));

    assertThat(events(before, "event:", 4))
        .containsExactly(
            "dev.tieout.run.started.v1",
            "dev.tieout.mismatch.v1",
            "dev.tieout.reconciliation.finished.v1",
            "dev.tieout.run.finished.v1");
    String third = events(before, "id:", 3).get(2);
    JsonNode last = Json.read(events(third, "data:", 1).get(0), JsonNode.class);
    assertThat(last.at("/data/run_id").asText()).isEqualTo(runId);
    assertThat(last.at("/data/status").asText()).isEqualTo("mismatched");
  }

  @Test
  void aMismatchEventKeepsToTheReportingLevel() {
    assertThat(mismatchAt("with_keys").at("/data/rows")).hasSize(6);

    JsonNode counted = mismatchAt("count_only");
    assertThat(counted.at("/data/entry/summary/modified").asInt()).isEqualTo(4);
    assertThat(counted.at("/data/entry/findings/count").asInt()).isZero();
    assertThat(counted.findValues("key")).isEmpty();
  }

  @Test
  void anUnreadableMessageIsSetAsideAndTheChannelGoesOn() {
    for (int partition = 0; partition < Topic.SEGMENT_RESULTS.partitions(); partition++) {
      publisher.post(new Letter(Topic.SEGMENT_RESULTS, "key", partition, "{broken")).join();
    }
    String runId = outside.complete(Recording.at("with_keys"));

    assertThat(outside.json("/api/v1/runs/" + runId).get("status").asText())
        .isEqualTo("mismatched");
    assertThat(outside.read(Topic.DEAD_LETTERS, 8, "{broken"::equals))
        .allMatch(letter -> letter.headers().lastHeader("origin") != null);
  }

  private JsonNode mismatchAt(String level) {
    String runId = outside.complete(Recording.at(level));
    ConsumerRecord<String, String> event =
        outside.read(Topic.MISMATCHES, 1, body -> body.contains(runId)).get(0);
    assertThat(event.key()).isEqualTo("recorded/pair");
    return Json.read(event.value(), JsonNode.class);
  }

  private int withWrongToken(String path) {
    return outside
        .send(
            outside.request(path).setHeader("Authorization", "Bearer wrong"),
            HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  private List<String> allPages(String path, String member) {
    List<String> values = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = outside.json(path + "&cursor=" + cursor);
      values.addAll(page.findValuesAsText(member));
      cursor = page.get("next").textValue();
    }
    return values;
  }

  @Test
  void oldEventsGoAndASubscriberWhoMissedThemIsTold() {
    String runId = outside.complete(Recording.at("with_keys"));
    long last = QuarkusTransaction.requiringNew().call(Event::lastId);
    housekeeping.tidy(Instant.now().plus(Duration.ofDays(29)));
    assertThat(QuarkusTransaction.requiringNew().call(() -> Event.after(last - 1))).hasSize(1);

    housekeeping.tidy(Instant.now().plus(Duration.ofDays(31)));

    assertThat(QuarkusTransaction.requiringNew().call(() -> Event.after(0))).isEmpty();
    assertThat(
            outside
                .send(
                    outside
                        .request("/api/v1/events")
                        .header("Last-Event-ID", Long.toString(last - 1)),
                    HttpResponse.BodyHandlers.ofString())
                .statusCode())
        .isEqualTo(410);
    assertThat(events(Long.toString(last), "id:", 1)).containsExactly(Long.toString(last));
    assertThat(outside.json("/api/v1/runs/" + runId).get("status").asText())
        .isEqualTo("mismatched");
  }

  private List<String> events(String lastSeen, String field, int count) {
    var request = outside.request("/api/v1/events");
    if (lastSeen != null) {
      request.header("Last-Event-ID", lastSeen);
    }
    try (Stream<String> lines = outside.send(request, HttpResponse.BodyHandlers.ofLines()).body()) {
      return lines
          .filter(line -> line.startsWith(field))
          .map(line -> line.substring(field.length()).strip())
          .limit(count)
          .toList();
    }
  }
}
