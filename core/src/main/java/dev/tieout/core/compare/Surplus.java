package dev.tieout.core.compare;

import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;

/** The rows of each side that have not cancelled, to be read once in key order. */
final class Surplus implements AutoCloseable {
  private final Both<RowSorter> rows;
  private long count;

  Surplus(RowLayout layout, MemoryBudget budget) {
    rows = Both.from(side -> new RowSorter(budget, new RowOrder(layout)));
  }

  long rows() {
    return count;
  }

  Both<Lookahead> ahead() {
    return Both.from(side -> new Lookahead(sorted(side)));
  }

  void add(Row row) {
    count++;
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
