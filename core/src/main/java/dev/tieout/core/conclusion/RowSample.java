package dev.tieout.core.conclusion;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.verdict.RowFinding;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the first findings in key order, out of any number that arrive in any order. */
final class RowSample {
  private final int limit;
  private final Comparator<RowFinding> order;
  private final PriorityQueue<RowFinding> lastFirst;
  private boolean truncated;

  RowSample(List<ColumnPair> keys, int limit) {
    this.limit = limit;
    this.order =
        Comparator.comparing(RowFinding::key, TextOrder.ofKeys(keys))
            .thenComparing(RowFinding::kind)
            .thenComparing(RowFinding::toString);
    this.lastFirst = new PriorityQueue<>(order.reversed());
  }

  void add(RowFinding row) {
    if (lastFirst.size() < limit) {
      lastFirst.add(row);
      return;
    }
    truncated = true;
    if (limit > 0 && order.compare(row, lastFirst.element()) < 0) {
      lastFirst.remove();
      lastFirst.add(row);
    }
  }

  List<RowFinding> rows() {
    return lastFirst.stream().sorted(order).toList();
  }

  boolean truncated() {
    return truncated;
  }
}
