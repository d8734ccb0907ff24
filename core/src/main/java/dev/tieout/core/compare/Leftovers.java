package dev.tieout.core.compare;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.verdict.RowFinding.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs the rows that did not cancel, key by key, and says how each differs. */
final class Leftovers {
  private final RowLayout layout;
  private final RowOrder order;
  private final MatchedKeys matchedKeys;
  private final RowComparison.Judge judge;
  private final boolean mayLoseDigits;
  private boolean duplicateKeys;
  private @Nullable Row previous;

  Leftovers(RowLayout layout, MatchedKeys matchedKeys, RowComparison.Judge judge) {
    this.judge = judge;
    this.layout = layout;
    this.order = new RowOrder(layout);
    this.matchedKeys = matchedKeys;
    this.mayLoseDigits = layout.mayLoseDigits();
  }

  void pairAll(Both<Lookahead> sides) {
    while (judge.wantsMore() && sides.any(side -> side.first() != null)) {
      pairFirst(sides);
    }
  }

  /** Judges the first row in key order, with its partner if it has one. */
  void pairFirst(Both<Lookahead> sides) {
    Row source = sides.source().first();
    Row target = sides.target().first();
    int first = source == null ? 1 : target == null ? -1 : order.compareKeys(source, target);
    if (first < 0) {
      judge.add(missing(Kind.MISSING_IN_TARGET, requireNonNull(source)));
    } else if (first > 0) {
      judge.add(missing(Kind.MISSING_IN_SOURCE, requireNonNull(target)));
    } else if (!mayLoseDigits || !pairAgreeing(sides.source(), sides.target())) {
      judge.add(modified(requireNonNull(source), requireNonNull(target)));
    }
  }

  /** Whether a differing row shares its key with another row of its side. */
  boolean metRepeatedKey() {
    return layout.keyed() && (duplicateKeys || matchedKeys.anyAlsoDiffers());
  }

  /** Under one key, rows that differ only by lost digits pair before any others do. */
  private boolean pairAgreeing(Lookahead sources, Lookahead targets) {
    List<Row> left = sources.underFirstKey(order);
    List<Row> right = targets.underFirstKey(order);
    if (left.size() == 1 && right.size() == 1) {
      return false;
    }
    Map<ByteBuffer, Row> byCompared = new HashMap<>();
    right.forEach(row -> byCompared.putIfAbsent(compared(row), row));
    boolean paired = false;
    for (Row source : left) {
      Row target = byCompared.get(compared(source));
      if (target != null && target.surplus != 0) {
        judge.add(modified(source, target));
        paired = true;
      }
    }
    return paired;
  }

  private ByteBuffer compared(Row row) {
    return ByteBuffer.wrap(row.bytes, 0, row.endOf(layout.columns().size()));
  }

  private Difference missing(Kind kind, Row row) {
    long count = Math.abs(row.surplus);
    row.surplus = 0;
    noteKey(row, count);
    return new Difference(
        kind,
        key(row),
        count,
        List.of(),
        List.of(),
        kind == Kind.MISSING_IN_TARGET ? row.hash : 0,
        kind == Kind.MISSING_IN_SOURCE ? row.hash : 0);
  }

  private Difference modified(Row source, Row target) {
    long count = Math.min(source.surplus, -target.surplus);
    source.surplus -= count;
    target.surplus += count;
    noteKey(source, count);
    return between(layout, source, target, count);
  }

  static Difference between(RowLayout layout, Row source, Row target, long count) {
    List<Change> changes = new ArrayList<>(2);
    List<String> lostDigits = new ArrayList<>(0);
    int fineFrom = source.endOf(layout.columns().size());
    int fineTo = target.endOf(layout.columns().size());
    int from = 0;
    int to = 0;

    for (ColumnPair column : layout.columns()) {
      Change change = new Change(column, source, from, target, to, false);
      boolean differs = change.differs() && !change.tolerated();
      if (column.rule().finer() != null) {
        Change whole = new Change(column.finest(), source, fineFrom, target, fineTo, !differs);
        if (whole.differs() && !whole.tolerated()) {
          if (column.forbidsLoss()) {
            change = whole;
            differs = true;
          } else if (!differs) {
            lostDigits.add(column.name());
          }
        }
        fineFrom = source.cellEnd(fineFrom);
        fineTo = target.cellEnd(fineTo);
      }
      if (differs) {
        changes.add(change);
      }
      from = source.cellEnd(from);
      to = target.cellEnd(to);
    }
    return new Difference(
        Kind.MODIFIED,
        ComparedText.of(source, layout.keys()),
        count,
        changes,
        lostDigits,
        source.hash,
        target.hash);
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
