package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Keyword;

/** How much of a timestamp is compared. */
public enum TimestampPrecision implements Keyword {
  DAY,
  SECOND,
  MILLISECOND,
  MICROSECOND,
  EXACT
}
