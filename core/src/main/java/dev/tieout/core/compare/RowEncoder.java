package dev.tieout.core.compare;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Side;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.ColumnPair;
import java.util.List;
import java.util.function.Consumer;

/** Turns what one side's database gives into rows in compared form. */
final class RowEncoder implements RowSink {
  private final RowBuffer buffer = new RowBuffer();
  private final CellEncoder[] cells;
  private final long surplus;
  private final Consumer<Row> rows;

  RowEncoder(List<ColumnPair> columns, Side side, Consumer<Row> rows) {
    this.cells =
        columns.stream().map(c -> new CellEncoder(buffer, c, side)).toArray(CellEncoder[]::new);
    this.surplus = side.of(1, -1);
    this.rows = rows;
  }

  @Override
  public ValueSink column(int index) {
    return cells[index];
  }

  @Override
  public void endRow() {
    rows.accept(buffer.take(surplus));
  }
}
