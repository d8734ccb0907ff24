package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;

/** What rows are that agree only because a default precision dropped some of their digits. */
public enum LostDigits implements Labelled {
  WITHIN_THRESHOLD,
  MISMATCHED
}
