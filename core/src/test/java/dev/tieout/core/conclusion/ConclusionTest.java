package dev.tieout.core.conclusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Usage;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.RowDifferences;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import dev.tieout.core.verdict.Suspect;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConclusionTest {
  private static final Both<Usage> FREE = new Both<>(Usage.NONE, Usage.NONE);
  private static final Counts TEN_EACH = new Counts(10, 10);
  private static final Work FETCH = new Work.Fetch(Segment.ALL, null);
  private static final Work DIGEST = new Work.Digest(Segment.ALL, new Grid(4, null), null);

  @Test
  void aFirstTaskWithNoResultFails() {
    Conclusion conclusion = new Conclusion(plan(2));
    add(conclusion, "0", FETCH, compared(TEN_EACH, 0));

    assertThat(conclusion.report().status()).isEqualTo(Status.FAILED);
    assertThat(conclusion.report().error()).isEqualTo("segment 1 has no result");
  }

  @Test
  void aSuspectBucketThatNobodyFetchedFails() {
    Conclusion conclusion = new Conclusion(plan(1));
    add(conclusion, "0", DIGEST, suspecting(new Counts(2, 2)));

    assertThat(conclusion.report().error()).isEqualTo("segment 0.0 has no result");
  }

  @Test
  void aFailedTaskOutweighsTheDifferencesOfTheOthers() {
    Conclusion conclusion = new Conclusion(plan(2));
    add(conclusion, "0", FETCH, compared(TEN_EACH, 3));
    add(conclusion, "1", FETCH, new Answer.Failed("disk full"));

    assertThat(conclusion.report().error()).isEqualTo("disk full");
    assertThat(conclusion.report().summary()).isNull();
  }

  @Test
  void resultsCountOnceInAnyOrderAndAChangedCountWarns() {
    Conclusion conclusion = new Conclusion(plan(1));
    Work child = new Work.Fetch(Segment.ALL, new Counts(2, 2));
    add(conclusion, "0.0", child, compared(new Counts(3, 3), 1));
    add(conclusion, "0.0", child, compared(new Counts(3, 3), 1));
    add(conclusion, "0", DIGEST, suspecting(new Counts(2, 2)));

    ReconciliationReport report = conclusion.report();

    assertThat(report.summary().modified()).isEqualTo(1);
    assertThat(report.source().count()).isEqualTo(11);
    assertThat(report.warnings()).singleElement().asString().contains("changed while it was read");
  }

  @Test
  void theDrillTreeIsCappedAndTheSummaryIsNot() {
    Conclusion conclusion = new Conclusion(plan(1200));
    for (int i = 0; i < 1200; i++) {
      add(conclusion, Integer.toString(i), FETCH, compared(TEN_EACH, 1));
    }

    assertThat(conclusion.report().segments()).hasSize(1000);
    assertThat(conclusion.report().summary().modified()).isEqualTo(1200);
  }

  @Test
  void suspectsThatNobodyReadAgainFail() {
    Conclusion conclusion = new Conclusion(plan(1, "key_columns: id, confirm: {}"));
    add(conclusion, "0", FETCH, compared(TEN_EACH, 2));
    assertThat(conclusion.report().error()).isEqualTo("segment 0.0 has no result");

    Work justOne = new Work.Reread(Segment.ALL, List.of(new Suspect(List.of("1"), 1, null)), 0);
    RowDifferences none = ((Answer.Compared) compared(TEN_EACH, 0)).differences();
    add(conclusion, "0.0", justOne, new Answer.Reread(none, List.of()));
    assertThat(conclusion.report().error()).isEqualTo("segment 0.1 has no result");
  }

  private static void add(Conclusion conclusion, String path, Work work, Answer answer) {
    conclusion.add(new Task(path, work), new TaskResult(path, answer, 0, FREE));
  }

  private static Answer compared(Counts counts, long modified) {
    return new Answer.Compared(
        counts,
        new RowDifferences(
            new Summary(0, 0, modified, 0, false),
            Map.of(),
            Map.of(),
            Map.of(),
            List.of(),
            null,
            modified,
            false));
  }

  private static Answer suspecting(Counts bucket) {
    return new Answer.Digested(TEN_EACH, List.of(new Answer.Bucket(1, bucket)), false);
  }

  private static Plan plan(int firstTasks) {
    return plan(firstTasks, "mode: row_checksum");
  }

  private static Plan plan(int firstTasks, String keys) {
    String suite =
        """
        connections: {here: {duckdb: {}}}
        reconciliations:
          bins: {source: {connection: here, table: a}, target: {connection: here, table: b}, %s}
        """
            .formatted(keys);
    Reconciliation definition =
        SuiteReader.read(suite, Path.of("suite.yaml"), SuiteOptions.defaults())
            .reconciliations()
            .get(0);
    Relation relation =
        new Relation(
            definition.source(), "duckdb", "here", List.of("a"), null, Relation.Traits.NONE);
    return new Plan(
        definition,
        new Both<>(relation, relation),
        new Coverage(
            List.of(), new Coverage.LeftOut(List.of(), List.of(), false), Coverage.Rows.ALL),
        new RowLayout(List.of(), 0, false),
        null,
        null,
        List.of(),
        true,
        firstTasks,
        new ReconciliationReport.Strategy("stream", null, ""),
        null,
        List.of(),
        FREE,
        LocalDate.EPOCH);
  }
}
