package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;

/** What it means for the two sides to agree. */
public enum Mode implements Labelled {
  ROW_COUNT,
  ROW_CHECKSUM,
  AGGREGATE,
  PARITY,
  STRUCTURE;

  /** Whether the values in each row are compared, so that comparison settings apply. */
  public boolean comparesRowValues() {
    return this == ROW_CHECKSUM || this == PARITY;
  }
}
