package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Span;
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
import dev.tieout.core.verdict.SegmentNode;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.StructureFinding;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the results of a plan add up to. It follows the tree itself, so it sees what is missing, and
 * it keeps no result that it has added.
 */
final class Evidence {
  private static final int MAX_SEGMENT_NODES = 1000;

  private final Plan plan;
  private final Function<String, @Nullable Step> steps;
  private final Balance balance = new Balance();
  private int segmentNodes;

  /** Whether differing rows count as they were found when they were read again. */
  final boolean confirming;

  final Causes causes;
  final List<GroupLevel> levels = new ArrayList<>();

  /** The drill tree: the segments in which Java found differences. */
  final List<SegmentNode> segments = new ArrayList<>();

  /** The paths of the tasks whose pages hold the findings, parents first. */
  final List<String> paged = new ArrayList<>();

  /** The fetches whose suspects are to be read again, and have not been. */
  final List<Task> unconfirmed = new ArrayList<>();

  /** By column, the rows that agree in it only at a default precision. */
  final Map<String, Long> lostDigits = new HashMap<>();

  final Set<Integer> usedEntries = new HashSet<>();
  final Set<String> remarks = new LinkedHashSet<>();

  Both<Usage> usage;
  Summary summary = Summary.NONE;
  @Nullable String error;

  /** The path of a task that should have a result and has none. */
  @Nullable String missing;

  /** The task that the sums of all shares call for, if it has no result. */
  @Nullable Task unbalanced;

  /** The counts of the whole tables, where one task counted them. */
  @Nullable Counts wholeCounts;

  /** The sum of the segments' counts, where rows were compared. */
  @Nullable Counts rowCounts;

  /** The rows of each dataset of a list, as they were first counted. */
  @Nullable Both<List<Long>> rowsByPart;

  /** For the deepest groups that differ. */
  ReconciliationReport.@Nullable Sql sqlOfGroups;

  StructureFinding.@Nullable Tally structure;

  boolean duplicateKeys;
  boolean changedWhileRead;

  private Evidence(Plan plan, Function<String, @Nullable Step> steps, boolean confirming) {
    this.plan = plan;
    this.steps = steps;
    this.confirming = confirming;
    this.causes = new Causes(plan, this);
    this.usage = plan.usage();
    for (int i = 0; i < plan.firstTasks(); i++) {
      visit(Integer.toString(i), segments);
    }
    if (missing == null && rowCounts != null) {
      // The two paths before it are those of the gaps.
      String path = Integer.toString(plan.firstTasks() + 2);
      unbalanced =
          balance
              .fetch(rowCounts, requireNonNull(plan.rows()))
              .filter(any -> visit(path, segments) == null)
              .map(fetch -> new Task(path, fetch))
              .orElse(null);
    }
    for (Side side : Side.values()) {
      if (gap(side) != null) {
        visit(gapPath(side), segments);
      }
    }
  }

  static Evidence of(Plan plan, Function<String, @Nullable Step> steps) {
    Evidence firstReads = new Evidence(plan, steps, false);
    boolean confirming =
        plan.definition().confirm() != null
            && firstReads.missing == null
            && firstReads.error == null
            && firstReads.summary.differences() > 0
            && firstReads.summary.differences() <= Confirmation.MAX_ROWS;
    return confirming ? new Evidence(plan, steps, true) : firstReads;
  }

  /** The task that asks whether the rows that a side lacks are one whole range. */
  String gapPath(Side side) {
    return Integer.toString(plan.firstTasks() + side.of(0, 1));
  }

  @Nullable Answer gap(Side side) {
    Step step = steps.apply(gapPath(side));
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

  /** Adds the task at this path and all below it, and gives it unless it has no result. */
  private @Nullable Task visit(String path, List<SegmentNode> siblings) {
    Step step = steps.apply(path);
    if (step == null) {
      missing = missing == null ? path : missing;
      return null;
    }
    if (!(step.task().work() instanceof Work.OnRows work)
        || !(step.result().answer() instanceof Answer.WithCounts answer)) {
      add(step, siblings);
      return step.task();
    }
    long before = summary.differences();
    boolean fits = ++segmentNodes <= MAX_SEGMENT_NODES;
    List<SegmentNode> children = new ArrayList<>();
    add(step, children);
    long differences = summary.differences() - before;
    if (differences == 0) {
      segmentNodes--;
    } else if (fits) {
      siblings.add(node(path, work.segment(), answer.counts(), differences, children));
    }
    return step.task();
  }

  private void add(Step step, List<SegmentNode> nodes) {
    TaskResult result = step.result();
    Both<Usage> before = usage;
    usage = Both.from(side -> before.on(side).plus(result.usage().on(side)));
    error = error == null ? result.error() : error;
    if (result.answer() instanceof Answer.WithCounts answer) {
      countParts(step.task().work(), result.rowsByPart());
      count(step.task().work(), answer.counts());
    }
    if (result.answer() instanceof Answer.Summed summed) {
      balance.add((Work.Sum) step.task().work(), summed);
    }
    if (result.answer() instanceof Answer.Totalled totalled) {
      levels.add(totalled.level());
      remarks.addAll(totalled.warnings());
      sqlOfGroups = totalled.sql() == null ? sqlOfGroups : totalled.sql();
    }
    if (result.answer() instanceof Answer.Structured structured) {
      structure = structured.tally();
      remarks.addAll(structured.warnings());
    }
    if (confirming && result.answer() instanceof Answer.Compared compared) {
      confirm(step.task(), compared.differences(), nodes);
      return;
    }
    if (result.answer() instanceof Answer.Compared compared) {
      add(compared.differences());
    }
    if (result.answer() instanceof Answer.Reread again) {
      add(again.settled());
    }
    if (result.pages() > 0) {
      paged.add(result.path());
    }
    Branching.next(plan, step.task(), result).forEach(child -> visit(child.path(), nodes));
  }

  private void add(RowDifferences found) {
    causes.add(found);
    usedEntries.addAll(found.usedEntries());
    found.lostDigits().forEach((column, rows) -> lostDigits.merge(column, rows, Long::sum));
    summary = summary.plus(found.summary());
    duplicateKeys |= found.duplicateKeys();
  }

  /** Only slight differences stand from a first read. Every suspect has to be in some child. */
  private void confirm(Task fetch, RowDifferences first, List<SegmentNode> nodes) {
    for (ColumnPair column : requireNonNull(plan.rows()).columns()) {
      Long lost = first.lostDigits().get(column.name());
      if (lost != null && !column.forbidsLoss()) {
        lostDigits.merge(column.name(), lost, Long::sum);
      }
    }
    summary = summary.plus(first.summary().slight());
    duplicateKeys |= first.duplicateKeys();
    long unread = first.suspects();
    for (int index = 0; unread > 0; index++) {
      Task child = visit(fetch.path() + "." + index, nodes);
      if (child == null) {
        unconfirmed.add(fetch);
        return;
      }
      unread -= ((Work.Reread) child.work()).suspects().size();
    }
  }

  private SegmentNode node(
      String path, Segment segment, Counts counts, long differences, List<SegmentNode> children) {
    Axis axis = plan.axis();
    Optional<Span> bounds = segment.bounds().filter(span -> axis != null && plan.showsKeys());
    Segment.HashBuckets hashed = segment.hashBuckets();
    int buckets = hashed == null ? segment.spans().size() : hashed.chosen().size();
    return new SegmentNode(
        path,
        bounds.map(span -> requireNonNull(axis).text(span.first())).orElse(null),
        bounds.map(span -> requireNonNull(axis).text(span.last())).orElse(null),
        hashed != null || buckets > 1 ? buckets : null,
        counts.source(),
        counts.target(),
        differences,
        children);
  }

  private void countParts(Work work, @Nullable Both<List<Long>> more) {
    if (more == null
        || wholeCounts != null
        || (work instanceof Work.OnRows rows && (rows.counted() != null || balance.isKept()))) {
      return;
    }
    Both<List<Long>> before = rowsByPart;
    rowsByPart =
        before == null
            ? more
            : Both.from(
                side ->
                    IntStream.range(0, more.on(side).size())
                        .mapToObj(part -> before.on(side).get(part) + more.on(side).get(part))
                        .toList());
  }

  private void count(Work work, Counts counts) {
    if (work instanceof Work.Sum) {
      rowCounts = requireNonNullElse(rowCounts, Counts.ZERO).plus(counts);
      return;
    }
    if (balance.isKept() && work instanceof Work.OnRows) {
      return; // the sums do not say how many rows its buckets had
    }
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
