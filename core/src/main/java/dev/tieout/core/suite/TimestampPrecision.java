package dev.tieout.core.suite;

/** How much of a second is compared. */
public enum TimestampPrecision implements Keyword {
  SECOND,
  MILLISECOND,
  MICROSECOND,
  EXACT
}
