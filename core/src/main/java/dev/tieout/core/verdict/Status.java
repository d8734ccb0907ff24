package dev.tieout.core.verdict;

import dev.tieout.core.json.Labelled;

/** Verdicts from best to worst, and the states that are no verdict. */
public enum Status implements Labelled {
  /** A parity layer that did not run. */
  SKIPPED,
  PASSED,
  WITHIN_THRESHOLD,
  MISMATCHED,
  FAILED,
  CANCELLED,
  RUNNING;

  /** False for what failed, was cancelled or is still running. */
  public boolean isSettled() {
    return compareTo(FAILED) < 0;
  }

  public Status worst(Status other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
