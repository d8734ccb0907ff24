package dev.tieout.core.suite;

import dev.tieout.core.suite.keys.Keyword;

/** What rows are that agree only because a default precision dropped some of their digits. */
public enum LostDigits implements Keyword {
  WITHIN_THRESHOLD,
  MISMATCHED
}
