package dev.tieout.core.compare;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Side;
import java.util.List;

/**
 * Writes what one side's database gives into a buffer, in compared form. After a row's cells come
 * those of the columns that may lose digits, once more and with every digit.
 */
final class RowEncoder implements RowSink {
  private final ValueSink[] cells;
  private final RowBuffer buffer;
  private final RowBuffer finest = new RowBuffer();
  private final Runnable rowEnded;

  RowEncoder(List<ColumnPair> columns, Side side, RowBuffer buffer, Runnable rowEnded) {
    this.buffer = buffer;
    this.rowEnded = rowEnded;
    this.cells = columns.stream().map(column -> cell(column, side)).toArray(ValueSink[]::new);
  }

  @Override
  public ValueSink column(int index) {
    return cells[index];
  }

  @Override
  public void endRow() {
    finest.moveTo(buffer);
    rowEnded.run();
  }

  private ValueSink cell(ColumnPair column, Side side) {
    CellEncoder compared = new CellEncoder(buffer, column, side);
    return column.rule().finer() == null
        ? compared
        : new TwoCells(compared, new CellEncoder(finest, column.finest(), side));
  }
}
