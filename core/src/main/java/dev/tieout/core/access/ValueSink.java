package dev.tieout.core.access;

import java.math.BigDecimal;

/** Takes the values of one column as a database gives them, exactly one call a row. */
public interface ValueSink {
  void sqlNull();

  /** An integer, a boolean as 1 or 0, or a decimal of {@code unscaled} over ten to the scale. */
  void exact(long unscaled, int scale);

  void decimal(BigDecimal value);

  void single(float value);

  void floating(double value);

  /** The bytes are UTF-8 and are not kept. */
  void text(byte[] bytes, int offset, int length);

  void binary(byte[] bytes, int offset, int length);

  /** A date's midnight, a wall clock read as UTC, or an instant. */
  void moment(long epochSecond, int nanos);

  void timeOfDay(long nanos);

  /** A value outside its type's usual range, such as NaN or a zero date: it equals only itself. */
  void special(String printed);
}
