package dev.tieout.core.compare;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Side;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.ColumnPair;
import java.util.List;

/** Writes what one side's database gives into a buffer, in compared form. */
final class RowEncoder implements RowSink {
  private final CellEncoder[] cells;
  private final Runnable rowEnded;

  RowEncoder(List<ColumnPair> columns, Side side, RowBuffer buffer, Runnable rowEnded) {
    this.cells =
        columns.stream().map(c -> new CellEncoder(buffer, c, side)).toArray(CellEncoder[]::new);
    this.rowEnded = rowEnded;
  }

  @Override
  public ValueSink column(int index) {
    return cells[index];
  }

  @Override
  public void endRow() {
    rowEnded.run();
  }
}
