package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Usage;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.tree.RowDifferences;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the results of a plan add up to. It follows the tree itself, so it sees what is missing. */
final class Evidence {
  private final Plan plan;
  private final Map<String, Step> steps;

  final List<GroupLevel> levels = new ArrayList<>();

  /** What the last read of each row found. */
  final List<RowDifferences> found = new ArrayList<>();

  /** The fetches whose suspects are to be read again, and have not been. */
  final List<Task> unconfirmed = new ArrayList<>();

  /** By column, the rows that agree in it only at a default precision. */
  final Map<String, Long> lostDigits = new HashMap<>();

  final Set<String> aboutTotals = new LinkedHashSet<>();
  private final List<Step> fetches = new ArrayList<>();
  Both<Usage> usage;
  Summary summary = Summary.NONE;
  @Nullable String error;

  /** The path of a task that should have a result and has none. */
  @Nullable String missing;

  /** The counts of the whole tables, where one task counted them. */
  @Nullable Counts wholeCounts;

  /** The sum of the segments' counts, where rows were compared. */
  @Nullable Counts rowCounts;

  /** For the deepest groups that differ. */
  ReconciliationReport.@Nullable Sql sqlOfGroups;

  boolean confirming;
  boolean duplicateKeys;
  boolean changedWhileRead;

  Evidence(Plan plan, Map<String, Step> steps) {
    this.plan = plan;
    this.steps = steps;
    this.usage = plan.usage();
    for (int i = 0; i < plan.firstTasks(); i++) {
      visit(Integer.toString(i));
    }
    confirming =
        plan.definition().confirm() != null
            && missing == null
            && error == null
            && summary.differences() > 0
            && summary.differences() <= Confirmation.MAX_ROWS;
    if (confirming) {
      found.clear();
      summary = summary.slight();
      requireNonNull(plan.rows()).columns().stream()
          .filter(ColumnPair::forbidsLoss)
          .forEach(column -> lostDigits.remove(column.name()));
      fetches.forEach(this::visitRereads);
    }
    for (Side side : Side.values()) {
      if (steps.containsKey(gapPath(side))) {
        visit(gapPath(side));
      }
    }
  }

  /** The task that asks whether the rows that a side lacks are one whole range. */
  String gapPath(Side side) {
    return Integer.toString(plan.firstTasks() + side.of(0, 1));
  }

  @Nullable Answer gap(Side side) {
    Step step = steps.get(gapPath(side));
    return step == null ? null : step.result().answer();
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
    return summary.excused() > 0 ? Status.WITHIN_THRESHOLD : Status.PASSED;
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
      aboutTotals.addAll(totalled.warnings());
      sqlOfGroups = totalled.sql() == null ? sqlOfGroups : totalled.sql();
    }
    if (result.answer() instanceof Answer.Compared compared) {
      fetches.add(step);
      add(compared.differences());
    }
    if (result.answer() instanceof Answer.Reread again) {
      add(again.settled());
    }
    Branching.next(plan, step.task(), result).forEach(child -> visit(child.path()));
  }

  /** Every suspect has to be in some child of its fetch. */
  private void visitRereads(Step fetch) {
    long unread = ((Answer.Compared) fetch.result().answer()).differences().suspects();
    for (int index = 0; unread > 0; index++) {
      String path = fetch.task().path() + "." + index;
      visit(path);
      Step child = steps.get(path);
      if (child == null) {
        unconfirmed.add(fetch.task());
        return;
      }
      unread -= ((Work.Reread) child.task().work()).suspects().size();
    }
  }

  private void add(RowDifferences differences) {
    found.add(differences);
    differences.lostDigits().forEach((column, rows) -> lostDigits.merge(column, rows, Long::sum));
    summary = summary.plus(differences.summary());
    duplicateKeys |= differences.duplicateKeys();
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
