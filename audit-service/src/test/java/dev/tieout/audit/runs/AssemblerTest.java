package dev.tieout.audit.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.audit.Outside;
import dev.tieout.audit.Recording;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AssemblerTest {
  private static final int SEEDS = 12;
  private static final RowFinding PHANTOM =
      new RowFinding(RowFinding.Kind.MISSING_IN_TARGET, Map.of("id", "-1"), 1, null, null, null);

  @Inject Assembler assembler;
  @Inject Submissions submissions;
  @Inject RunReports runs;
  @Inject Outside outside;

  @Test
  void givesTheSameReportHoweverMessagesArrive() {
    Recording recording = Recording.at("with_keys");
    assertThat(recording.steps()).hasSizeGreaterThan(recording.planned().tasks().size());
    assertThat(recording.report().rows().summary().differences()).isEqualTo(6);

    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      String runId = submissions.submit(recording.request(null, "")).runId();
      List<Message.AboutWork> messages = troubled(recording, WorkId.planning(runId, 0), random);
      // Each round is what issuing the open work again would bring. The last one is all late.
      boolean ended = false;
      for (int round = 0; !ended; round++) {
        assertThat(round)
            .as("rounds with seed %s", seed)
            .isLessThan(2 * recording.steps().size() + 3);
        ended = runs.state(runId).status() != Status.RUNNING;
        Collections.shuffle(messages, random);
        messages.forEach(assembler::accept);
      }

      assertThat(Json.write(runs.report(runId, true).reconciliations()))
          .as("seed %s", seed)
          .isEqualTo(Json.write(List.of(recording.report())));
      assertThat(outside.json("/api/v1/ledger?run_id=" + runId).get("entries")).hasSize(1);
      assertThat(outside.json("/api/v1/runs/" + runId + "/rows").findValuesAsText("id"))
          .containsExactlyInAnyOrder("3", "4", "5", "700", "1500", "5000");
    }
    assertThat(
            QuarkusTransaction.requiringNew()
                .call(() -> OpenReconciliation.count() + Assignment.count() + Queue.count()))
        .isZero();
  }

  @Test
  void aReconciliationThatFailsKeepsNoFindings() {
    Recording recording = Recording.at("with_keys");
    String runId = submissions.submit(recording.request(null, "")).runId();
    List<Message.AboutWork> messages = recording.messages(runId);
    ObjectNode planning = Json.MAPPER.valueToTree(messages.get(0));
    planning.withObject("/planned/plan/definition").put("min_rows", 1_000_000);
    messages.set(0, Json.MAPPER.convertValue(planning, Message.PlanMade.class));

    messages.forEach(assembler::accept);

    assertThat(runs.state(runId).status()).isEqualTo(Status.FAILED);
    assertThat(outside.json("/api/v1/runs/" + runId + "/rows").get("rows")).isEmpty();
  }

  @Test
  void anEarlyStopStoresJustTheFindingsThatItCounts() {
    Recording recording =
        Recording.of("long_a", "long_b", "key_columns: [id], bisection: {threshold: 500}");
    String runId = submissions.submit(recording.request(null, "")).runId();
    List<Message.AboutWork> messages = recording.messages(runId);
    ObjectNode planning = Json.MAPPER.valueToTree(messages.get(0));
    planning.withObject("/planned/plan/definition").put("max_differences", 1);
    messages.set(0, Json.MAPPER.convertValue(planning, Message.PlanMade.class));

    // Every page is held before the first result that has any.
    Map<Boolean, List<Message.AboutWork>> late =
        messages.stream()
            .collect(
                Collectors.partitioningBy(
                    message ->
                        message instanceof Message.TaskDone done && done.result().pages() > 0));
    late.get(false).forEach(assembler::accept);
    late.get(true).forEach(assembler::accept);

    ReconciliationReport report = runs.report(runId, true).reconciliations().get(0);
    assertThat(report.rows().summary().partial()).isTrue();
    assertThat(report.rows().summary().differences()).isBetween(2L, 5L);
    assertThat(outside.json("/api/v1/runs/" + runId + "/rows").findValuesAsText("id"))
        .hasSize((int) report.rows().summary().differences())
        .containsExactlyInAnyOrderElementsOf(
            report.rows().sample().stream().map(row -> row.key().get("id")).toList());
  }

  @Test
  void aReportListsTheFirstOfAHundredThousandGroupsAndTheLedgerKeepsAll() {
    Recording recording =
        Recording.of(
            "ones",
            "twos",
            "mode: aggregate, aggregate: {group_columns: [id], measures: [{column: amount, function: SUM}]}");
    String runId = submissions.submit(recording.request(null, "")).runId();

    recording.messages(runId).forEach(assembler::accept);

    ReconciliationReport report = runs.report(runId, true).reconciliations().get(0);
    assertThat(report).isEqualTo(recording.report());
    assertThat(report.totals().levels().get(0).mismatched()).isEqualTo(100_000);
    assertThat(report.totals().groups())
        .hasSize(5000)
        .last()
        .returns("5000", group -> group.key().get("id"));
    assertThat(report.warnings()).anyMatch(warning -> warning.startsWith("more groups differ"));
    assertThat(
            QuarkusTransaction.requiringNew()
                .call(
                    () ->
                        new LedgerFindings(runId, 0)
                            .from(0)
                            .mapToLong(chunk -> chunk.lines().lines().count())
                            .sum()))
        .isEqualTo(100_000);
  }

  /** Two plannings; for each task, two attempts that end, one that dies and one of a third plan. */
  private static List<Message.AboutWork> troubled(
      Recording recording, WorkId planning, Random random) {
    List<Message.AboutWork> messages = new ArrayList<>();
    for (String digest : List.of("one", "two")) {
      messages.add(new Message.PlanMade(planning, digest, recording.planned()));
      for (Recording.Step step : recording.steps()) {
        WorkId work = planning.task(digest, step.task());
        messages.addAll(attempt(work, "first", step, random));
        messages.addAll(attempt(work, "second", step, random));
        messages.add(new Message.PageFound(work, "died", page(0, List.of(PHANTOM))));
        messages.add(new Message.TaskDone(work, "died", withPages(step.result(), 2)));
      }
    }
    for (Recording.Step step : recording.steps()) {
      TaskResult failure = TaskResult.failed(step.task(), "of a plan that was not kept");
      messages.add(new Message.TaskDone(planning.task("three", step.task()), "stray", failure));
    }
    messages.addAll(messages.stream().filter(message -> random.nextInt(4) == 0).toList());
    return messages;
  }

  /** The task's findings in another order, and paged in another way. */
  private static List<Message.AboutWork> attempt(
      WorkId work, String attempt, Recording.Step step, Random random) {
    List<RowFinding> rows = new ArrayList<>();
    step.pages().forEach(page -> rows.addAll(page.rows()));
    Collections.shuffle(rows, random);
    List<Message.AboutWork> messages = new ArrayList<>();
    for (int from = 0; from < rows.size(); ) {
      int to = from + 1 + random.nextInt(rows.size() - from);
      messages.add(
          new Message.PageFound(work, attempt, page(messages.size(), rows.subList(from, to))));
      from = to;
    }
    messages.add(new Message.TaskDone(work, attempt, withPages(step.result(), messages.size())));
    return messages;
  }

  private static FindingPage page(int number, List<RowFinding> rows) {
    return new FindingPage(number, "hash", rows, List.of(), List.of(), List.of());
  }

  private static TaskResult withPages(TaskResult result, int pages) {
    ObjectNode tree = Json.MAPPER.valueToTree(result);
    return Json.MAPPER.convertValue(tree.put("pages", pages), TaskResult.class);
  }
}
