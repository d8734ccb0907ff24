package dev.tieout.core.suite;

/** How much of a timestamp is compared. */
public enum TimestampPrecision implements Keyword {
  DAY,
  SECOND,
  MILLISECOND,
  MICROSECOND,
  EXACT
}
