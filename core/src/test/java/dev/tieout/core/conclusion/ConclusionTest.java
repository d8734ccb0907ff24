package dev.tieout.core.conclusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Usage;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.TestPlans;
import dev.tieout.core.plan.Work;
import dev.tieout.core.side.Both;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.RowDifferences;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import dev.tieout.core.verdict.Suspect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConclusionTest {
  private static final Both<Usage> FREE = new Both<>(Usage.NONE, Usage.NONE);
  private static final Counts TEN_EACH = new Counts(10, 10);
  private static final Work FETCH = new Work.Fetch(Segment.ALL, null);
  private static final Work DIGEST = new Work.Digest(Segment.ALL, new Grid(4, null), null);

  private static final String KEY = "key_columns: id";

  private final Map<String, Step> steps = new HashMap<>();
  private Plan plan;

  @Test
  void aFirstTaskWithNoResultFails() {
    plan = TestPlans.plan(2, KEY);
    add("0", FETCH, compared(TEN_EACH, 0));

    assertThat(report().status()).isEqualTo(Status.FAILED);
    assertThat(report().error()).isEqualTo("segment 1 has no result");
  }

  @Test
  void aSuspectBucketThatNobodyFetchedFails() {
    plan = TestPlans.plan(1, KEY);
    add("0", DIGEST, suspecting(new Counts(2, 2)));

    assertThat(report().error()).isEqualTo("segment 0.0 has no result");
  }

  @Test
  void aFailedTaskOutweighsTheDifferencesOfTheOthers() {
    plan = TestPlans.plan(2, KEY);
    add("0", FETCH, compared(TEN_EACH, 3));
    add("1", FETCH, new Answer.Failed("disk full"));

    assertThat(report().error()).isEqualTo("disk full");
    assertThat(report().rows().summary()).isNull();
  }

  @Test
  void aChangedCountWarns() {
    plan = TestPlans.plan(1, KEY);
    Work child = new Work.Fetch(Segment.ALL, new Counts(2, 2));
    add("0.0", child, compared(new Counts(3, 3), 1));
    add("0", DIGEST, suspecting(new Counts(2, 2)));

    ReconciliationReport report = report();

    assertThat(report.rows().summary().modified()).isEqualTo(1);
    assertThat(report.source().count()).isEqualTo(11);
    assertThat(report.warnings()).singleElement().asString().contains("changed while it was read");
  }

  @Test
  void theDrillTreeIsCappedAndTheSummaryIsNot() {
    plan = TestPlans.plan(1200, KEY);
    for (int i = 0; i < 1200; i++) {
      add(Integer.toString(i), FETCH, compared(TEN_EACH, 1));
    }

    assertThat(report().rows().segments()).hasSize(1000);
    assertThat(report().rows().summary().modified()).isEqualTo(1200);
  }

  @Test
  void suspectsThatNobodyReadAgainFail() {
    plan = TestPlans.plan(1, KEY + ", confirm: {}");
    add("0", FETCH, compared(TEN_EACH, 2));
    assertThat(report().error()).isEqualTo("segment 0.0 has no result");

    Work justOne = new Work.Reread(Segment.ALL, List.of(new Suspect(List.of("1"), 1, null)), 0);
    RowDifferences none = ((Answer.Compared) compared(TEN_EACH, 0)).differences();
    add("0.0", justOne, new Answer.Reread(none, List.of()));
    assertThat(report().error()).isEqualTo("segment 0.1 has no result");
  }

  private void add(String path, Work work, Answer answer) {
    steps.put(path, new Step(new Task(path, work), new TaskResult(path, answer, 0, FREE)));
  }

  private ReconciliationReport report() {
    return new Conclusion(plan, steps::get).report(paths -> new Listing(plan));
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
}
