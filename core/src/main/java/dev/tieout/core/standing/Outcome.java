package dev.tieout.core.standing;

import dev.tieout.core.json.Labelled;

/** How a table stood at the end of a night, or stands now. From best to worst. */
public enum Outcome implements Labelled {
  PASSED,
  WITHIN_THRESHOLD,
  /** A later pass covered what had mismatched or failed. */
  CLEARED,
  /** The suite was edited, and no longer looks at what had mismatched. */
  REDEFINED,
  MISSED,
  /** The suite names the table, and no run has included it. */
  NEVER_CHECKED,
  /** The night is past the place where the ledger is damaged. */
  UNPROVEN,
  /** Failed or cancelled: there is no verdict. */
  FAILED,
  /** The night found nothing new, and did not settle an earlier night's mismatch or failure. */
  STILL_OPEN,
  MISMATCHED;

  public boolean isBroken() {
    return compareTo(FAILED) >= 0;
  }

  Outcome worst(Outcome other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
