package dev.tieout.core.compare;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.RowFinding.Kind;
import dev.tieout.core.verdict.Summary;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pairs the rows that did not cancel, key by key, and says how each differs. */
final class Leftovers {
  private final RowLayout layout;
  private final RowOrder order;
  private final boolean withValues;
  private final MatchedKeys matchedKeys;
  private final Consumer<RowFinding> findings;
  private final Map<String, Long> byColumn = new HashMap<>();
  private Summary summary = Summary.NONE;
  private boolean duplicateKeys;
  private @Nullable Row previous;
  private @Nullable RowFinding pending;

  Leftovers(
      RowLayout layout,
      boolean withValues,
      MatchedKeys matchedKeys,
      Consumer<RowFinding> findings) {
    this.layout = layout;
    this.order = new RowOrder(layout);
    this.withValues = withValues;
    this.matchedKeys = matchedKeys;
    this.findings = findings;
  }

  /** Stops once more than {@code limit} rows differ. */
  RowDifferences pair(RowSorter.Cursor sources, RowSorter.Cursor targets, long limit) {
    Row source = sources.next();
    Row target = targets.next();
    while ((source != null || target != null) && summary.differences() <= limit) {
      int first = source == null ? 1 : target == null ? -1 : order.compareKeys(source, target);
      if (first < 0) {
        missing(Kind.MISSING_IN_TARGET, requireNonNull(source));
      } else if (first > 0) {
        missing(Kind.MISSING_IN_SOURCE, requireNonNull(target));
      } else {
        modified(requireNonNull(source), requireNonNull(target));
      }
      source = source != null && source.surplus == 0 ? sources.next() : source;
      target = target != null && target.surplus == 0 ? targets.next() : target;
    }
    if (pending != null) {
      findings.accept(pending);
    }
    boolean notUnique = layout.keyed() && (duplicateKeys || matchedKeys.anyAlsoDiffers());
    return new RowDifferences(summary, byColumn, notUnique);
  }

  private void missing(Kind kind, Row row) {
    long count = Math.abs(row.surplus);
    row.surplus = 0;
    boolean inTarget = kind == Kind.MISSING_IN_TARGET;
    summary = summary.plus(new Summary(inTarget ? count : 0, inTarget ? 0 : count, 0, 0, false));
    noteKey(row, count);
    report(new RowFinding(kind, key(ComparedText.of(row, layout.keys())), count, null, null));
  }

  private void modified(Row source, Row target) {
    long count = Math.min(source.surplus, -target.surplus);
    source.surplus -= count;
    target.surplus += count;
    noteKey(source, count);
    List<@Nullable String> from = ComparedText.of(source, layout.columns());
    List<@Nullable String> to = ComparedText.of(target, layout.columns());
    Map<String, RowFinding.Values> differing = new LinkedHashMap<>();
    for (int i = layout.keyCount(); i < from.size(); i++) {
      ColumnPair column = layout.columns().get(i);
      if (!Objects.equals(from.get(i), to.get(i))
          && !column.rule().tolerates(from.get(i), to.get(i))) {
        differing.put(column.name(), new RowFinding.Values(from.get(i), to.get(i)));
        byColumn.merge(column.name(), count, Long::sum);
      }
    }
    if (differing.isEmpty() && hasTolerance()) {
      summary = summary.plus(new Summary(0, 0, 0, count, false));
      return;
    }
    summary = summary.plus(new Summary(0, 0, count, 0, false));
    List<String> columns = List.copyOf(differing.keySet());
    report(new RowFinding(Kind.MODIFIED, key(from), count, columns, withValues ? differing : null));
  }

  private boolean hasTolerance() {
    return layout.columns().stream().anyMatch(column -> column.rule().tolerance() != null);
  }

  private Map<String, @Nullable String> key(List<@Nullable String> texts) {
    return ComparedText.byName(layout.keys(), texts);
  }

  private void noteKey(Row row, long count) {
    duplicateKeys |= count > 1 || (previous != null && order.compareKeys(previous, row) == 0);
    previous = row;
    matchedKeys.differing(row);
  }

  /** Neighbours that read alike become one finding with their count. */
  private void report(RowFinding finding) {
    if (pending != null && withCount(pending, finding.count()).equals(finding)) {
      pending = withCount(finding, pending.count() + finding.count());
      return;
    }
    if (pending != null) {
      findings.accept(pending);
    }
    pending = finding;
  }

  private static RowFinding withCount(RowFinding finding, long count) {
    return new RowFinding(
        finding.kind(), finding.key(), count, finding.columns(), finding.values());
  }
}
