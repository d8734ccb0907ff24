package dev.tieout.core.compare;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Side;
import java.util.List;
import java.util.OptionalInt;

/**
 * Writes what one side's database gives into a buffer, in compared form. After a row's cells come
 * those of the columns that may lose digits, once more and with every digit.
 */
final class RowEncoder implements RowSink {
  private final ValueSink[] cells;
  private final RowBuffer buffer;
  private final RowBuffer finest = new RowBuffer();
  private final OptionalInt refusedLength;
  private final Runnable rowEnded;

  RowEncoder(List<ColumnPair> columns, Side side, RowBuffer buffer, Runnable rowEnded) {
    this(columns, side, buffer, RowWidth.ANY, rowEnded);
  }

  RowEncoder(
      List<ColumnPair> columns, Side side, RowBuffer buffer, RowWidth width, Runnable rowEnded) {
    this.refusedLength = width.refusedLength(columns);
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

  @Override
  public OptionalInt refusedLength() {
    return refusedLength;
  }

  private ValueSink cell(ColumnPair column, Side side) {
    CellEncoder compared =
        new CellEncoder(buffer, column, side).refusing(refusedLength.orElse(Integer.MAX_VALUE));
    return column.rule().finer() == null
        ? compared
        : new TwoCells(compared, new CellEncoder(finest, column.finest(), side));
  }
}
