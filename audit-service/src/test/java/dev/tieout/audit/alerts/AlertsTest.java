package dev.tieout.audit.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.audit.Outside;
import dev.tieout.audit.Recording;
import dev.tieout.backend.Publisher;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.SkippedFiring;
import dev.tieout.core.messages.Topic;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.suite.Receiver.Format;
import dev.tieout.core.suite.Receiver.Occasion;
import dev.tieout.core.suite.Receiver.Subscription;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.suite.reading.SuiteReader;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AlertsTest {
  private static final String MARKUP = "<!channel> *no* <https://example.com|such> & table";

  @Inject Alerts alerts;
  @Inject Deliveries deliveries;
  @Inject Outside outside;
  @Inject Publisher publisher;
  @Inject Event<Message.Reply> planner;

  @BeforeEach
  void subscribe() {
    describe(
        new Subscription("all", Format.JSON, List.of(Occasion.values()), Map.of()),
        new Subscription("slack", Format.SLACK, List.of(Occasion.MISMATCHED), Map.of()),
        new Subscription("failures", Format.JSON, List.of(Occasion.FAILED), Map.of()));
  }

  @AfterEach
  void unsubscribe() {
    describe();
    QuarkusTransaction.requiringNew()
        .call(() -> PendingAlert.<PendingAlert>listAll())
        .forEach(
            alert -> planner.fire(new Message.AlertSettled(alert.receiver, alert.subject, true)));
  }

  @Test
  void aRunIsOneMessageForEachWhoAsksForAnythingInIt() {
    Recording recording = Recording.at("with_keys");
    Reconciliation pair = recording.suite().reconciliations().get(0);
    String runId =
        outside.submit(
            new RunRequest(
                "both", List.of(pair, pair), true, "tester", null, "", null, null, false));
    recording.messages(runId).forEach(publisher::send);
    publisher.send(new Message.PlanFailed(WorkId.planning(runId, 1), MARKUP));
    outside.get("/api/v1/runs/" + runId + "?wait=90s");

    assertThat(waitingFor("failures")).hasSize(1).isEqualTo(waitingFor("all"));
    JsonNode json = waitingFor("all").get(0);
    assertThat(json.get("text").asText()).isEqualTo("both failed: 1 failed, 1 mismatched");
    assertThat(json.get("url").asText()).isEqualTo("https://tieout.example/runs/" + runId);
    assertThat(json.at("/reconciliations/0/summary/modified").asInt()).isEqualTo(4);
    assertThat(json.findValues("key")).isEmpty();

    JsonNode slack = waitingFor("slack").get(0);
    assertThat(slack.at("/blocks/2/text/type").asText()).isEqualTo("plain_text");
    assertThat(slack.at("/blocks/2/text/text").asText())
        .endsWith("&lt;!channel&gt; *no* &lt;https://example.com|such&gt; &amp; table");
    assertThat(slack.at("/blocks/3/text/text").asText())
        .isEqualTo("<https://tieout.example/runs/" + runId + "|Open the run>");
  }

  @Test
  void aReceiverThatSelectsHearsOnlyOfItsOwnReconciliations() {
    describe(
        Stream.of("billing", "sales", "stock")
            .map(
                owner ->
                    new Subscription(
                        owner,
                        Format.JSON,
                        List.of(Occasion.values()),
                        Map.of("owner", List.of(owner))))
            .toArray(Subscription[]::new));
    List<Reconciliation> owned =
        SuiteReader.readSubmitted(
                """
     defaults: {source: {connection: a, table: t}, target: {connection: a, table: u}}
     reconciliations: {bills: {annotations: {owner: billing}}, leads: {annotations: {owner: sales}}}
     """
                    .getBytes(UTF_8),
                Map.of("a", new ConnectionPolicy(8, false, false, false, false, false)),
                Instant.EPOCH,
                RunLabels.parse(null, List.of("job=7")))
            .reconciliations();
    String runId =
        outside.submit(new RunRequest("owned", owned, true, "tester", null, "", null, null, false));
    publisher.send(new Message.PlanFailed(WorkId.planning(runId, 0), "down"));
    publisher.send(new Message.PlanFailed(WorkId.planning(runId, 1), "down"));
    outside.get("/api/v1/runs/" + runId + "?wait=90s");

    JsonNode alert = waitingFor("billing").get(0);
    assertThat(alert.findValuesAsText("name")).containsExactly("bills");
    assertThat(alert.get("text").asText()).isEqualTo("owned failed: 1 failed");
    assertThat(alert.get("annotations")).hasToString("{\"job\":[\"7\"]}");
    assertThat(waitingFor("stock")).isEmpty();
    skip("owned", SkippedFiring.Cause.MISSED);
    assertThat(waitingFor("sales")).hasSize(2);
    assertThat(waitingFor("stock")).isEmpty();
  }

  @Test
  void aRefusedFiringIsAFailureAndOtherSkipsAreNot() {
    skip("busy", SkippedFiring.Cause.STILL_RUNNING);
    skip("broken", SkippedFiring.Cause.REFUSED);

    assertThat(waitingFor("all"))
        .extracting(alert -> alert.get("status").asText())
        .containsExactly("skipped", "failed");
    assertThat(waitingFor("failures")).hasSize(1);
    assertThat(waitingFor("slack")).isEmpty();
  }

  @Test
  void aReceiverGetsItsAlertsInOrderAndEachIsTriedForADay() {
    skip("first", SkippedFiring.Cause.MISSED);
    skip("second", SkippedFiring.Cause.MISSED);
    deliveries.issueDue(Instant.now());
    deliveries.issueDue(Instant.now().plusSeconds(3600));

    assertThat(pending("all").get(0).tries).isGreaterThan(1);
    assertThat(pending("all").get(1).tries).isZero();
    outside.read(Topic.RUN_REQUESTS, 2, body -> body.contains("first skipped its run"));

    planner.fire(new Message.AlertSettled("all", pending("all").get(0).subject, true));
    outside.read(Topic.RUN_REQUESTS, 1, body -> body.contains("second skipped its run"));

    Instant nextWeek = Instant.now().plus(Duration.ofDays(7));
    deliveries.issueDue(nextWeek);
    assertThat(pending("all")).as("no planner has tried it").hasSize(1);

    Message.AlertDeferred busy =
        new Message.AlertDeferred("all", pending("all").get(0).subject, Duration.ofHours(2));
    deliveries.defer(busy, nextWeek);
    assertThat(pending("all").get(0).dueAt).isAfter(nextWeek.plus(Duration.ofMinutes(119)));
    deliveries.defer(busy, nextWeek.plus(Duration.ofHours(25)));
    assertThat(pending("all")).isEmpty();
    assertThat(outside.get("/q/metrics").body()).contains("tieout_alerts_dropped_total 1");
  }

  private void skip(String suite, SkippedFiring.Cause cause) {
    QuarkusTransaction.requiringNew()
        .run(
            () ->
                alerts.firingSkipped(new SkippedFiring(suite, Instant.EPOCH, cause, "why", null)));
  }

  private void describe(Subscription... subscriptions) {
    planner.fire(new Message.ConnectionsDescribed(Map.of(), List.of(subscriptions)));
  }

  private static List<PendingAlert> pending(String receiver) {
    return QuarkusTransaction.requiringNew()
        .call(() -> PendingAlert.<PendingAlert>list("receiver = ?1 order by id", receiver));
  }

  private static List<JsonNode> waitingFor(String receiver) {
    return pending(receiver).stream().map(alert -> Json.read(alert.body, JsonNode.class)).toList();
  }
}
