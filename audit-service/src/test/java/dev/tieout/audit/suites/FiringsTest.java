package dev.tieout.audit.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.audit.Outside;
import dev.tieout.audit.runs.RunReports;
import dev.tieout.audit.runs.Submissions;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.SkippedFiring;
import dev.tieout.core.messages.SkippedFiring.Cause;
import dev.tieout.core.messages.StoredRunRequest;
import dev.tieout.core.messages.StoredSuite;
import dev.tieout.core.messages.Topic;
import dev.tieout.core.suite.Schedule;
import dev.tieout.core.verdict.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The test moves the clock, in a year that the service's own clock will not reach. */
@QuarkusTest
class FiringsTest {
  private static final Schedule NIGHTLY = new Schedule("30 2 * * *", ZoneId.of("Europe/Warsaw"));
  private static final String TEXT =
      """
      reconciliations:
        pair:
          source: {connection: shop, table: a, where: "day = '{{ today }}'"}
          target: {connection: shop, table: b}
      """;

  @Inject Shelf shelf;
  @Inject Firings firings;
  @Inject Submissions submissions;
  @Inject RunReports runs;
  @Inject Outside outside;
  @Inject Event<Message.Reply> planner;

  private String name;

  @BeforeEach
  void storeASuite() {
    name = UUID.randomUUID().toString();
    allowSql(true);
    save(at("01-10T12:00"));
  }

  @AfterEach
  void clearUp() {
    endRuns();
    shelf.delete(name, StoredSuite.Expectation.NONE);
  }

  @Test
  void firesOnceANightThroughBothChangesOfTheClocks() {
    assertThat(firingsInThreeDaysFrom("03-24T12:00"))
        .containsExactly(at("03-25T01:30"), at("03-26T01:00"), at("03-27T00:30"));
    assertThat(firingsInThreeDaysFrom("10-27T12:00"))
        .containsExactly(at("10-28T00:30"), at("10-29T00:30"), at("10-30T01:30"));
    assertThat(shelf.get(name).skippedFirings()).isEmpty();
  }

  @Test
  void severalServicesStartOneRunWithThatNightsTemplates() {
    Stream.generate(() -> inThread(() -> firings.fire(name, at("01-11T01:30"))))
        .limit(6)
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(runs(null)).extracting(RunState::submittedBy).containsExactly("schedule");
    assertThat(shelf.get(name).skippedFirings()).isEmpty();
    assertThat(shelf.get(name).nextFiring()).isEqualTo(at("01-12T01:30"));
    String runId = runs(null).get(0).runId();
    assertThat(outside.read(Topic.RUN_REQUESTS, 1, body -> body.contains(runId)).get(0).value())
        .contains("day = '2090-01-11'");
  }

  @Test
  void aFiringThatMeetsARunIsSkippedAndSaysSo() {
    firings.fireDue(at("01-11T01:30"));
    firings.fireDue(at("01-12T01:30"));

    assertThat(runs(null)).hasSize(1);
    SkippedFiring skipped = shelf.get(name).skippedFirings().get(0);
    assertThat(skipped.cause()).isEqualTo(Cause.STILL_RUNNING);
    assertThat(skipped.dueAt()).isEqualTo(at("01-12T01:30"));
    assertThat(skipped.runId()).isEqualTo(runs(null).get(0).runId());
    assertThat(skipEvent()).contains("still_running");
  }

  @Test
  void aRunOfPartOfTheSuiteDoesNotCostTheNight() {
    RunChoices one = new RunChoices(Map.of(), List.of("pair"), null, Map.of());
    shelf.run(new StoredRunRequest(name, one, true, "tester", null), Instant.now());

    firings.fireDue(at("01-11T01:30"));

    assertThat(runs(null)).extracting(RunState::submittedBy).containsExactly("schedule", "tester");
    assertThat(shelf.get(name).skippedFirings()).isEmpty();
  }

  @Test
  void aLateFiringRunsAndManyMissedOnesRunOnce() {
    save(at("01-11T05:00"));
    firings.fireDue(at("01-11T09:00"));
    assertThat(runs(null)).hasSize(1);
    assertThat(shelf.get(name).skippedFirings()).isEmpty();

    endRuns();
    firings.fireDue(at("01-20T09:00"));
    firings.fireDue(at("01-20T09:01"));
    assertThat(runs(null)).hasSize(2);
    assertThat(shelf.get(name).skippedFirings())
        .extracting(SkippedFiring::cause)
        .containsExactly(Cause.MISSED);
    assertThat(shelf.get(name).nextFiring()).isEqualTo(at("01-21T01:30"));
  }

  @Test
  void aSuiteThatTheOperatorNoLongerAllowsFailsLoudly() {
    allowSql(false);
    firings.fireDue(at("01-11T01:30"));

    assertThat(runs(null)).isEmpty();
    assertThat(skipEvent()).contains("refused", "allow_sql");
    assertThat(outside.post("/internal/suite-runs", request(null)).statusCode()).isEqualTo(400);

    allowSql(true);
    firings.fireDue(at("01-12T01:30"));
    assertThat(runs(null)).hasSize(1);
  }

  @Test
  void aFullQueueRefusesAFiringLoudly() {
    StoredRunRequest other = new StoredRunRequest("format-1", RunChoices.NONE, true, "me", null);
    List<RunState> queued =
        Stream.generate(() -> shelf.run(other, Instant.now())).limit(3).toList();
    firings.fireDue(at("01-11T01:30"));
    queued.forEach(run -> submissions.cancel(run.runId()));

    assertThat(shelf.get(name).skippedFirings().get(0).reason()).contains("the limit");
  }

  @Test
  void aRepeatedRequestFindsItsRunWhateverHasChangedSince() {
    RunState first = shelf.run(request(name), at("01-11T00:00"));
    allowSql(false);

    assertThat(shelf.run(request(name), at("01-12T00:00")).runId()).isEqualTo(first.runId());
  }

  @Test
  void opensWhatTheFirstReleaseStored() {
    StoredSuite stored = shelf.get("format-1");
    assertThat(stored.text()).startsWith("# Ask Finance");
    assertThat(stored.version()).isEqualTo(StoredSuite.versionOf(stored.text()));
    assertThat(stored.schedule()).isEqualTo(new Schedule("30 2 * * 1-5", NIGHTLY.timeZone()));
    assertThat(stored.skippedFirings())
        .extracting(SkippedFiring::cause)
        .containsExactly(Cause.STILL_RUNNING, Cause.REFUSED, Cause.MISSED);

    firings.fire("format-1", stored.nextFiring());
    RunState run = shelf.get("format-1").lastRun();
    submissions.cancel(run.runId());
    assertThat(run.submittedBy()).isEqualTo("schedule");
  }

  @Test
  void listsByNameInPagesWithoutTheText() {
    StoredSuite.Page first = shelf.list("", 1);
    StoredSuite.Page second = shelf.list(first.next(), 1);

    assertThat(List.of(first.suites().get(0).name(), second.suites().get(0).name()))
        .containsExactlyInAnyOrder(name, "format-1")
        .isSorted();
    assertThat(first.suites().get(0).text()).isNull();
    assertThat(second.next()).isNull();
  }

  private List<Instant> firingsInThreeDaysFrom(String start) {
    shelf.delete(name, StoredSuite.Expectation.NONE);
    save(at(start));
    List<Instant> fired = new ArrayList<>();
    for (int halfHour = 0; halfHour < 3 * 48; halfHour++) {
      Instant now = at(start).plus(Duration.ofMinutes(30L * halfHour));
      firings.fireDue(now);
      runs(Status.RUNNING).forEach(run -> fired.add(now));
      endRuns();
    }
    return fired;
  }

  private static CompletableFuture<Void> inThread(Runnable action) {
    return CompletableFuture.runAsync(action, task -> new Thread(task).start());
  }

  private String skipEvent() {
    return outside
        .read(
            Topic.RUN_EVENTS, 1, body -> body.contains(name) && body.contains("firing.skipped.v1"))
        .get(0)
        .value();
  }

  private StoredRunRequest request(String idempotencyKey) {
    return new StoredRunRequest(name, RunChoices.NONE, true, "tester", idempotencyKey);
  }

  private void save(Instant now) {
    shelf.save(
        new StoredSuite.Draft(
            name, name, TEXT, List.of("pair"), NIGHTLY, "tester", StoredSuite.Expectation.NONE),
        now);
  }

  private void allowSql(boolean allowed) {
    planner.fire(
        new Message.ConnectionsDescribed(
            Map.of("shop", new ConnectionPolicy(2, false, allowed, false, false, false)),
            List.of()));
  }

  private List<RunState> runs(Status status) {
    return runs.list(name, status, Long.MAX_VALUE, 100).runs();
  }

  private void endRuns() {
    runs(Status.RUNNING).forEach(run -> submissions.cancel(run.runId()));
  }

  private static Instant at(String time) {
    return Instant.parse("2090-" + time + ":00Z");
  }
}
