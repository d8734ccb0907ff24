package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;

/** How much of a timestamp is compared. */
public enum TimestampPrecision implements Labelled {
  DAY,
  SECOND,
  MILLISECOND,
  MICROSECOND,
  EXACT
}
