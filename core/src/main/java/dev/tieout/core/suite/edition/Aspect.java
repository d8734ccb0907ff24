package dev.tieout.core.suite.edition;

/** One way in which a check can see less than another. */
public enum Aspect {
  TABLES,
  ROWS,
  COLUMNS,
  /** Tolerances, thresholds, comparison settings and accepted rows. */
  LENIENCY
}
