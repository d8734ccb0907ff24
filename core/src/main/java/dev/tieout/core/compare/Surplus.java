package dev.tieout.core.compare;

import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Side;
import dev.tieout.core.side.Both;

/** The rows that one side has more often than the other, to be read once in key order. */
final class Surplus implements AutoCloseable {
  private final Both<RowSorter> rows;

  Surplus(RowLayout layout, MemoryBudget budget) {
    rows = Both.from(side -> new RowSorter(budget, new RowOrder(layout)));
  }

  void add(Row row) {
    (row.surplus > 0 ? rows.source() : rows.target()).add(row);
  }

  RowSorter.Cursor sorted(Side side) {
    return rows.on(side).sorted();
  }

  @Override
  public void close() {
    rows.source().close();
    rows.target().close();
  }
}
