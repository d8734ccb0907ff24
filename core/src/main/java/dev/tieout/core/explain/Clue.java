package dev.tieout.core.explain;

import dev.tieout.core.side.Side;

/**
 * One way in which a column's values may have come to differ.
 *
 * @param side the side whose values were altered
 * @param amount decimal places, characters or microseconds, by cause
 */
public record Clue(Cause cause, Side side, long amount) {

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
    ROUNDED_FRACTION,
    CUT_TIME
  }

  static Clue onTarget(Cause cause, long amount) {
    return new Clue(cause, Side.TARGET, amount);
  }
}
