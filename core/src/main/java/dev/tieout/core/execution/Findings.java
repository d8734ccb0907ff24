package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.Change;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.compare.Difference;
import dev.tieout.core.explain.ColumnClues;
import dev.tieout.core.explain.KeyRange;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.RowDifferences;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.RowFinding.Kind;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts one task's differences, gathers clues to their cause, and pages them out. */
final class Findings {

  /** With no key, the whole row is one, and its first columns have to do. */
  private static final int KEY_COLUMNS_SHOWN = 8;

  private final Plan plan;
  private final RowLayout layout;
  private final List<ColumnPair> shownColumns;
  private final Pager pager;
  private final boolean withValues;
  private final Map<String, ColumnClues.Builder> byColumn = new HashMap<>();
  private final Map<String, Long> lostDigits = new HashMap<>();
  private final Map<Side, KeyRange> lacking = new EnumMap<>(Side.class);
  private final Set<List<@Nullable String>> firstKeys = new LinkedHashSet<>();
  private Summary summary = Summary.NONE;
  private @Nullable RowFinding pending;

  Findings(Plan plan, Pager pager) {
    this.plan = plan;
    this.layout = requireNonNull(plan.rows());
    this.shownColumns = layout.keys().stream().limit(KEY_COLUMNS_SHOWN).toList();
    this.pager = pager;
    this.withValues = plan.definition().reporting().showsValues();
  }

  /** Differences come in key order. */
  void add(Difference difference) {
    long rows = difference.count();
    summary =
        summary.plus(
            switch (difference.kind()) {
              case MISSING_IN_TARGET -> new Summary(rows, 0, 0, 0, false);
              case MISSING_IN_SOURCE -> new Summary(0, rows, 0, 0, false);
              case MODIFIED -> new Summary(0, 0, rows, 0, false);
            });
    for (Change change : difference.changes()) {
      byColumn
          .computeIfAbsent(change.column().name(), name -> new ColumnClues.Builder())
          .add(change, rows);
      if (change.lostDigits()) {
        lostDigits.merge(change.column().name(), rows, Long::sum);
      }
    }
    if (plan.namesRows() && difference.kind() != Kind.MODIFIED) {
      String lead = difference.key().get(0);
      lacking.merge(
          difference.kind() == Kind.MISSING_IN_SOURCE ? Side.SOURCE : Side.TARGET,
          new KeyRange(lead, lead),
          (earlier, now) -> new KeyRange(earlier.first(), now.last()));
    }
    if (plan.namesRows() && firstKeys.size() < RowDifferences.KEYS_SHOWN) {
      List<@Nullable String> key = difference.key();
      firstKeys.add(key.subList(0, shownColumns.size()));
    }
    report(difference, null);
  }

  /** Counts rows that differ too slightly to be listed. */
  void excuse(Difference difference) {
    long rows = difference.count();
    long lost = difference.lostDigits().isEmpty() ? 0 : rows;
    summary = summary.plus(new Summary(0, 0, 0, rows - lost, lost, 0, 0, 0, false));
    difference.lostDigits().forEach(column -> lostDigits.merge(column, rows, Long::sum));
  }

  void accept(Difference difference, String reason) {
    summary = summary.plus(new Summary(0, 0, 0, 0, 0, difference.count(), 0, 0, false));
    report(difference, reason);
  }

  long differences() {
    return summary.differences();
  }

  /** Ends the task's findings. {@code others} counts the rows that were not handed in. */
  RowDifferences finish(
      Sides sides, Summary others, List<Integer> usedEntries, long suspects, boolean duplicates) {
    if (pending != null) {
      pager.add(pending);
    }
    Map<String, ColumnClues> clues = new HashMap<>();
    byColumn.forEach((column, gathered) -> clues.put(column, gathered.build()));
    return new RowDifferences(
        summary.plus(others),
        clues,
        lostDigits,
        lacking,
        usedEntries,
        firstKeys(sides),
        suspects,
        duplicates);
  }

  private RowDifferences.@Nullable FirstKeys firstKeys(Sides sides) {
    if (firstKeys.isEmpty() || !pager.wantsFindings()) {
      return null;
    }
    List<List<@Nullable String>> keys = List.copyOf(firstKeys);
    return new RowDifferences.FirstKeys(
        keys.stream().map(key -> ComparedText.byName(shownColumns, key)).toList(),
        Both.from(
            side ->
                sides
                    .on(side)
                    .lookup(
                        plan.relations().on(side), layout.toRead(side), shownColumns, side, keys)));
  }

  /** Neighbours that read alike become one finding with their count. */
  private void report(Difference difference, @Nullable String reason) {
    if (!pager.wantsFindings()) {
      return;
    }
    RowFinding finding = finding(difference, reason);
    if (pending != null && withCount(pending, finding.count()).equals(finding)) {
      pending = withCount(finding, pending.count() + finding.count());
      return;
    }
    if (pending != null) {
      pager.add(pending);
    }
    pending = finding;
  }

  private RowFinding finding(Difference difference, @Nullable String reason) {
    List<String> columns = new ArrayList<>(difference.changes().size());
    Map<String, RowFinding.Values> values = new LinkedHashMap<>();
    for (Change change : difference.changes()) {
      String name = change.column().name();
      columns.add(name);
      if (withValues) {
        values.put(name, new RowFinding.Values(change.text(Side.SOURCE), change.text(Side.TARGET)));
      }
    }
    return new RowFinding(
        difference.kind(),
        plan.digestsRows()
            ? Map.of(RowFinding.DIGEST, ComparedText.digest(difference.key()))
            : ComparedText.byName(layout.keys(), difference.key()),
        difference.count(),
        columns.isEmpty() ? null : columns,
        values.isEmpty() ? null : values,
        reason);
  }

  private static RowFinding withCount(RowFinding row, long count) {
    return new RowFinding(
        row.kind(), row.key(), count, row.columns(), row.values(), row.accepted());
  }
}
