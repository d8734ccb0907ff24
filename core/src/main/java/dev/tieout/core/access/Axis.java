package dev.tieout.core.access;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule.Form;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;

/**
 * A key column along which rows are cut into ranges. Each value has a whole-numbered position, and
 * values that the rule calls equal have the same one on both sides.
 */
public record Axis(ColumnPair column, Unit unit) {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int MAX_DIGITS = 37;

  /** What a position counts. Days and seconds count from 1970. */
  public enum Unit {
    NUMBER,
    DAY,
    SECOND
  }

  public static Optional<Axis> along(ColumnPair key) {
    Form form = key.rule().form();
    if (form == Form.PLACES && key.both(t -> t.whole() && t.kind() != ColumnType.Kind.BOOLEAN)) {
      return Optional.of(new Axis(key, Unit.NUMBER));
    }
    if (!key.both(type -> type.dated() && type.fractionDigits() <= 6)) {
      // Nanosecond types span too few years to hold every bound.
      return Optional.empty();
    }
    if (form == Form.DAY) {
      return Optional.of(new Axis(key, Unit.DAY));
    }
    return form == Form.TIMESTAMP && !key.rule().movesClocks()
        ? Optional.of(new Axis(key, Unit.SECOND))
        : Optional.empty();
  }

  /** The position of compared text; empty where some engine could not write its bounds. */
  public Optional<BigInteger> position(String text) {
    if (unit == Unit.NUMBER) {
      return Optional.ofNullable(Numbers.parse(text))
          .filter(number -> number.precision() <= MAX_DIGITS)
          .map(BigDecimal::toBigInteger);
    }
    return Optional.ofNullable(Moments.parse(text))
        .filter(time -> time.getYear() >= 1 && time.getYear() < 9999)
        .map(time -> BigInteger.valueOf(Math.floorDiv(time.toEpochSecond(ZoneOffset.UTC), step())));
  }

  /** The least value at a position, as compared text. */
  public String text(BigInteger position) {
    if (unit == Unit.NUMBER) {
      return position.toString();
    }
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(position.longValueExact() * step(), 0, ZoneOffset.UTC);
    return unit == Unit.DAY ? time.toLocalDate().toString() : Moments.timestamp(time, 0);
  }

  /** The seconds in one position of a date or timestamp. */
  public long step() {
    return unit == Unit.DAY ? SECONDS_PER_DAY : 1;
  }
}
