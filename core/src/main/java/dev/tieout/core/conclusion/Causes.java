package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Lookup;
import dev.tieout.core.explain.ColumnClues;
import dev.tieout.core.explain.ColumnExplainer;
import dev.tieout.core.explain.KeyRange;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.RowDifferences;
import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.ColumnDifference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the differences of all tasks have in common, and how to see their rows. */
final class Causes {
  private record Shown(Map<String, @Nullable String> key, Both<List<String>> condition) {}

  private final Plan plan;
  private final Evidence evidence;
  private final Map<String, ColumnClues> byColumn = new HashMap<>();
  private final Map<Side, KeyRange> lacking = new EnumMap<>(Side.class);

  private List<Shown> first = List.of();
  private @Nullable Both<Lookup> lookups;

  Causes(Plan plan, Evidence evidence) {
    this.plan = plan;
    this.evidence = evidence;
  }

  void add(RowDifferences found) {
    found.byColumn().forEach((column, clues) -> byColumn.merge(column, clues, ColumnClues::plus));
    found
        .lacking()
        .forEach((side, range) -> lacking.merge(side, range, (a, b) -> a.plus(b, lead().rule())));
    if (found.firstKeys() != null) {
      lookups = found.firstKeys().lookups();
      first =
          Stream.concat(first.stream(), shown(found.firstKeys()))
              .sorted(Comparator.comparing(Shown::key, TextOrder.ofKeys(layout().keys())))
              .distinct()
              .limit(RowDifferences.KEYS_SHOWN)
              .toList();
    }
  }

  boolean concern(ColumnPair column) {
    return byColumn.containsKey(column.name());
  }

  /** The most rows first. */
  List<ColumnDifference> columnDifferences() {
    return differingColumns()
        .map(
            column ->
                new ColumnDifference(
                    column.name(),
                    clues(column).rows(),
                    column.forbidsLoss() ? evidence.lostDigits.getOrDefault(column.name(), 0L) : 0))
        .toList();
  }

  List<Explanation> explanations() {
    long paired = requireNonNull(evidence.rowCounts).source() - evidence.summary.missingInTarget();
    List<Explanation> explanations = new ArrayList<>();
    differingColumns()
        .flatMap(column -> new ColumnExplainer(column, clues(column), paired).explain().stream())
        .forEach(explanations::add);
    lacking.forEach(
        (side, range) -> {
          if (evidence.gap(side) instanceof Answer.Gap gap && gap.whole()) {
            explanations.add(range.explain(side, lead(), missingIn(side)));
          }
        });
    return explanations;
  }

  /** Only a database knows whether other rows lie between the missing ones. */
  List<Task> questions() {
    List<Task> tasks = new ArrayList<>();
    lacking.forEach(
        (side, range) -> {
          if (layout().keyed() && missingIn(side) > 1 && evidence.gap(side) == null) {
            Axis.along(lead())
                .flatMap(axis -> range.on(axis).map(span -> new Work.Gap(side, axis, span)))
                .ifPresent(gap -> tasks.add(new Task(evidence.gapPath(side), gap)));
          }
        });
    return tasks;
  }

  ReconciliationReport.@Nullable Sql sql() {
    Both<Lookup> forms = lookups;
    if (forms == null) {
      return null;
    }
    Both<String> queries =
        Both.from(
            side ->
                forms.on(side).text(first.stream().map(row -> row.condition().on(side)).toList()));
    return new ReconciliationReport.Sql(queries.source(), queries.target(), first.size());
  }

  private static Stream<Shown> shown(RowDifferences.FirstKeys some) {
    return IntStream.range(0, some.keys().size())
        .mapToObj(
            index ->
                new Shown(
                    some.keys().get(index),
                    Both.from(side -> some.lookups().on(side).conditions(index))));
  }

  private Stream<ColumnPair> differingColumns() {
    return layout().columns().stream()
        .filter(this::concern)
        .sorted(Comparator.comparingLong(column -> -clues(column).rows()));
  }

  private ColumnClues clues(ColumnPair column) {
    return requireNonNull(byColumn.get(column.name()));
  }

  private long missingIn(Side side) {
    return side.of(evidence.summary.missingInSource(), evidence.summary.missingInTarget());
  }

  private ColumnPair lead() {
    return layout().columns().get(0);
  }

  private RowLayout layout() {
    return requireNonNull(plan.rows());
  }
}
