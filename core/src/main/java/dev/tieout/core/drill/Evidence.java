package dev.tieout.core.drill;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Both;
import dev.tieout.core.access.Usage;
import dev.tieout.core.compare.RowDifferences;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the results of a plan add up to. It follows the tree itself, so it sees what is missing. */
final class Evidence {
  private final Plan plan;
  private final Map<String, Step> steps;

  final List<GroupLevel> levels = new ArrayList<>();
  final Map<String, Long> byColumn = new HashMap<>();
  Both<Usage> usage;
  Summary summary = Summary.NONE;
  @Nullable String error;

  /** The path of a task that should have a result and has none. */
  @Nullable String missing;

  /** The counts of the whole tables, where one task counted them. */
  @Nullable Counts wholeCounts;

  /** The sum of the segments' counts, where rows were compared. */
  @Nullable Counts rowCounts;

  boolean duplicateKeys;
  boolean changedWhileRead;

  Evidence(Plan plan, Map<String, Step> steps) {
    this.plan = plan;
    this.steps = steps;
    this.usage = plan.usage();
    for (int i = 0; i < plan.firstTasks(); i++) {
      visit(Integer.toString(i));
    }
  }

  Status statusOfLayer(String layer) {
    return levels.stream()
        .filter(level -> level.layer().equals(layer))
        .map(GroupLevel::status)
        .reduce(Status.SKIPPED, Status::worst);
  }

  Status statusOfRows() {
    if (rowCounts == null) {
      return Status.SKIPPED;
    }
    if (summary.differences() > 0) {
      return Status.MISMATCHED;
    }
    return summary.withinTolerance() > 0 ? Status.WITHIN_THRESHOLD : Status.PASSED;
  }

  private void visit(String path) {
    Step step = steps.get(path);
    if (step == null) {
      missing = missing == null ? path : missing;
      return;
    }
    TaskResult result = step.result();
    Both<Usage> before = usage;
    usage = Both.from(side -> before.on(side).plus(result.usage().on(side)));
    error = error == null ? result.error() : error;
    if (result.answer() instanceof Answer.WithCounts answer) {
      count(step.task().work(), answer.counts());
    }
    if (result.answer() instanceof Answer.Totalled totalled) {
      levels.add(totalled.level());
    }
    if (result.answer() instanceof Answer.Compared compared) {
      RowDifferences found = compared.differences();
      summary = summary.plus(found.summary());
      found.byColumn().forEach((column, rows) -> byColumn.merge(column, rows, Long::sum));
      duplicateKeys |= found.duplicateKeys();
    }
    Drill.next(plan, step.task(), result).forEach(child -> visit(child.path()));
  }

  private void count(Work work, Counts counts) {
    if (!(work instanceof Work.OnRows rows)) {
      wholeCounts = wholeCounts == null ? counts : wholeCounts;
      return;
    }
    // A closer look replaces what the parent counted in the same rows.
    Counts earlier = requireNonNullElse(rows.counted(), Counts.ZERO);
    changedWhileRead |= !earlier.equals(Counts.ZERO) && !earlier.equals(counts);
    rowCounts = requireNonNullElse(rowCounts, Counts.ZERO).plus(counts).minus(earlier);
  }
}
