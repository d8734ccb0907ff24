package dev.tieout.core.compare;

import dev.tieout.core.access.ValueSink;
import java.math.BigDecimal;

/** Writes each value at the precision that is compared, and at the one that drops no digit. */
record TwoCells(CellEncoder compared, CellEncoder finest) implements ValueSink {
  @Override
  public void sqlNull() {
    compared.sqlNull();
    finest.sqlNull();
  }

  @Override
  public void exact(long unscaled, int scale) {
    compared.exact(unscaled, scale);
    finest.exact(unscaled, scale);
  }

  @Override
  public void decimal(BigDecimal value) {
    compared.decimal(value);
    finest.decimal(value);
  }

  @Override
  public void single(float value) {
    compared.single(value);
    finest.single(value);
  }

  @Override
  public void floating(double value) {
    compared.floating(value);
    finest.floating(value);
  }

  @Override
  public void text(byte[] bytes, int offset, int length) {
    compared.text(bytes, offset, length);
    finest.text(bytes, offset, length);
  }

  @Override
  public void binary(byte[] bytes, int offset, int length) {
    compared.binary(bytes, offset, length);
    finest.binary(bytes, offset, length);
  }

  @Override
  public void moment(long epochSecond, int nanos) {
    compared.moment(epochSecond, nanos);
    finest.moment(epochSecond, nanos);
  }

  @Override
  public void timeOfDay(long nanos) {
    compared.timeOfDay(nanos);
    finest.timeOfDay(nanos);
  }

  @Override
  public void special(String printed) {
    compared.special(printed);
    finest.special(printed);
  }
}
