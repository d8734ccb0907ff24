package dev.tieout.report.nights;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.verdict.Status;

/** How one table fared on one night, over all of that night's runs. */
public enum Outcome implements Labelled {
  PASSED,
  WITHIN_THRESHOLD,
  /** A run mismatched or failed, and the night's last run did neither. */
  CLEARED,
  MISSED,
  /** The night is past the place where the ledger is damaged. */
  UNPROVEN,
  /** Failed or cancelled: there is no verdict. */
  FAILED,
  MISMATCHED;

  /** The night's outcome after one more verdict. A night starts as {@link #MISSED}. */
  public Outcome then(Status verdict) {
    if (verdict == Status.MISMATCHED) {
      return MISMATCHED;
    }
    if (verdict != Status.PASSED && verdict != Status.WITHIN_THRESHOLD) {
      return this == MISMATCHED ? MISMATCHED : FAILED;
    }
    if (isBroken() || this == CLEARED) {
      return CLEARED;
    }
    return verdict == Status.PASSED && this != WITHIN_THRESHOLD ? PASSED : WITHIN_THRESHOLD;
  }

  public boolean isBroken() {
    return this == FAILED || this == MISMATCHED;
  }
}
