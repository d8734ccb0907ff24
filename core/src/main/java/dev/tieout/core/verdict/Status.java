package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Verdicts from best to worst, and the states that are no verdict. */
public enum Status {
  /** A parity layer that did not run. */
  SKIPPED,
  PASSED,
  WITHIN_THRESHOLD,
  MISMATCHED,
  FAILED,
  CANCELLED,
  RUNNING;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Status worst(Status other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
