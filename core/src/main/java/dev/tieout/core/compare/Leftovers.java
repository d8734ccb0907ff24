package dev.tieout.core.compare;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.verdict.RowFinding.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the rows that did not cancel, key by key, and says how each differs. */
final class Leftovers {
  private final RowLayout layout;
  private final RowOrder order;
  private final MatchedKeys matchedKeys;
  private boolean duplicateKeys;
  private @Nullable Row previous;

  Leftovers(RowLayout layout, MatchedKeys matchedKeys) {
    this.layout = layout;
    this.order = new RowOrder(layout);
    this.matchedKeys = matchedKeys;
  }

  /** Returns whether a differing row shares its key with another row of its side. */
  boolean pair(RowSorter.Cursor sources, RowSorter.Cursor targets, RowComparison.Judge judge) {
    Row source = sources.next();
    Row target = targets.next();
    while ((source != null || target != null) && judge.wantsMore()) {
      int first = source == null ? 1 : target == null ? -1 : order.compareKeys(source, target);
      if (first < 0) {
        judge.add(missing(Kind.MISSING_IN_TARGET, requireNonNull(source)));
      } else if (first > 0) {
        judge.add(missing(Kind.MISSING_IN_SOURCE, requireNonNull(target)));
      } else {
        judge.add(modified(requireNonNull(source), requireNonNull(target)));
      }
      source = source != null && source.surplus == 0 ? sources.next() : source;
      target = target != null && target.surplus == 0 ? targets.next() : target;
    }
    return layout.keyed() && (duplicateKeys || matchedKeys.anyAlsoDiffers());
  }

  private Difference missing(Kind kind, Row row) {
    long count = Math.abs(row.surplus);
    row.surplus = 0;
    noteKey(row, count);
    return new Difference(
        kind, key(row), count, List.of(), kind == Kind.MISSING_IN_TARGET ? row.hash : 0);
  }

  private Difference modified(Row source, Row target) {
    long count = Math.min(source.surplus, -target.surplus);
    source.surplus -= count;
    target.surplus += count;
    noteKey(source, count);
    return new Difference(Kind.MODIFIED, key(source), count, changes(source, target), source.hash);
  }

  private List<Change> changes(Row source, Row target) {
    List<Change> changes = new ArrayList<>(2);
    int from = 0;
    int to = 0;
    for (ColumnPair column : layout.columns()) {
      int fromEnd = source.cellEnd(from);
      int toEnd = target.cellEnd(to);
      if (!Arrays.equals(source.bytes, from, fromEnd, target.bytes, to, toEnd)) {
        Change change = new Change(column, source, from, target, to);
        if (!change.tolerated()) {
          changes.add(change);
        }
      }
      from = fromEnd;
      to = toEnd;
    }
    return changes;
  }

  private List<@Nullable String> key(Row row) {
    return ComparedText.of(row, layout.keys());
  }

  private void noteKey(Row row, long count) {
    duplicateKeys |= count > 1 || (previous != null && order.compareKeys(previous, row) == 0);
    previous = row;
    matchedKeys.differing(row);
  }
}
