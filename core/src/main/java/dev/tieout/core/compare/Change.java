package dev.tieout.core.compare;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Side;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One column's two unequal values in a modified row. They are decoded only on demand.
 *
 * @param lostDigits whether they agree at the compared precision, and differ only past it
 */
public record Change(
    ColumnPair column,
    Row source,
    int sourceOffset,
    Row target,
    int targetOffset,
    boolean lostDigits) {

  /** The compared text. */
  public @Nullable String text(Side side) {
    return CellEncoder.decode(side.of(source, target), offset(side), column.rule());
  }

  /** Null for NULL, NaN or an infinity. */
  public @Nullable BigDecimal number(Side side) {
    Long unscaled = asLong(side);
    return unscaled == null
        ? Numbers.parse(text(side))
        : BigDecimal.valueOf(unscaled, column.rule().precision());
  }

  /** A date, timestamp or time in microseconds; null where it is no whole number of them. */
  public @Nullable Long micros(Side side) {
    Long value = asLong(side);
    if (value == null || column.rule().form() == Rule.Form.TIMESTAMP) {
      return value;
    }
    if (column.rule().form() == Rule.Form.DAY) {
      return TimeUnit.DAYS.toMicros(value);
    }
    return value % 1000 == 0 ? Long.valueOf(value / 1000) : null;
  }

  public boolean isZeroDateAgainstNull() {
    return column.rule().dated()
        && Stream.of(Side.values())
            .anyMatch(
                side ->
                    side.other().of(source, target).bytes[offset(side.other())] == Row.NULL
                        && asLong(side) == null
                        && CellEncoder.ZERO_DATE.equals(text(side)));
  }

  boolean differs() {
    return !Arrays.equals(
        source.bytes,
        sourceOffset,
        source.cellEnd(sourceOffset),
        target.bytes,
        targetOffset,
        target.cellEnd(targetOffset));
  }

  boolean tolerated() {
    Rule rule = column.rule();
    return rule.tolerance() != null && rule.tolerates(text(Side.SOURCE), text(Side.TARGET));
  }

  private @Nullable Long asLong(Side side) {
    Row row = side.of(source, target);
    return row.bytes[offset(side)] == Row.LONG ? row.longAt(offset(side)) : null;
  }

  private int offset(Side side) {
    return side == Side.SOURCE ? sourceOffset : targetOffset;
  }
}
