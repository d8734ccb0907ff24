package dev.tieout.core.explain;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.side.Side;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a column's values may have come to differ.
 *
 * @param side the side whose values were altered
 * @param amount decimal places, characters or microseconds, by cause
 * @param zone the one that the side's wall clocks stand in
 */
public record Clue(
    Cause cause,
    Side side,
    long amount,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ZoneId zone) {

  Clue(Cause cause, Side side, long amount) {
    this(cause, side, amount, null);
  }

  /** Where several fit every row, the first is reported. */
  public enum Cause {
    NULL_VS_EMPTY,
    LETTER_CASE,
    PADDING,
    CASE_AND_PADDING,
    /** UTF-8 that was read as Latin-1. */
    MISREAD,
    /** A question mark or U+FFFD for each character that a character set lacks. */
    REPLACED,
    CUT_TEXT,
    ROUNDED,
    /** To the nearest, but with some halves not away from zero. */
    ROUNDED_OTHERWISE,
    CUT_NUMBER,
    CUT_FRACTION,
    SHIFTED,
    /** By an offset that changes with summer time. */
    ZONED,
    ROUNDED_FRACTION,
    CUT_TIME
  }

  static Clue onTarget(Cause cause, long amount) {
    return new Clue(cause, Side.TARGET, amount);
  }
}
