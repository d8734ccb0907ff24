package dev.tieout.core.writing;

import dev.tieout.core.access.ValueSink;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.Consumer;

/** Makes a cell of each value that a database gives. */
record CellSink(Consumer<Cell> cells) implements ValueSink {
  @Override
  public void sqlNull() {
    cells.accept(Cell.Null.NULL);
  }

  @Override
  public void exact(long unscaled, int scale) {
    decimal(BigDecimal.valueOf(unscaled, scale));
  }

  @Override
  public void decimal(BigDecimal value) {
    cells.accept(new Cell.Exact(value));
  }

  @Override
  public void single(float value) {
    cells.accept(new Cell.Floating(value, true));
  }

  @Override
  public void floating(double value) {
    cells.accept(new Cell.Floating(value, false));
  }

  @Override
  public void text(byte[] bytes, int offset, int length) {
    cells.accept(new Cell.Text(Arrays.copyOfRange(bytes, offset, offset + length)));
  }

  @Override
  public void binary(byte[] bytes, int offset, int length) {
    cells.accept(new Cell.Binary(Arrays.copyOfRange(bytes, offset, offset + length)));
  }

  @Override
  public void moment(long epochSecond, int nanos) {
    cells.accept(new Cell.Moment(LocalDateTime.ofEpochSecond(epochSecond, nanos, ZoneOffset.UTC)));
  }

  @Override
  public void timeOfDay(long nanos) {
    cells.accept(new Cell.TimeOfDay(nanos));
  }

  @Override
  public void special(String printed) {
    cells.accept(new Cell.Special(printed));
  }
}
