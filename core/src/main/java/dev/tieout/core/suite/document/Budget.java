package dev.tieout.core.suite.document;

/** Bounds what aliases, defaults and variables can make of a small file. */
public final class Budget {
  static final long VALUE_WEIGHT = 32;
  private static final long LIMIT = 64_000_000;

  /** Aliases and defaults are shared, but what variables make is held in memory. */
  private static final long MOST_FILLED_IN = 8_000_000;

  private final Problems problems;
  private long spent;
  private long filledIn;

  public Budget(Problems problems) {
    this.problems = problems;
  }

  /** Counts characters, and refuses the suite at once when they pass the limit. */
  public void spend(long weight, Place place) {
    spent += weight;
    if (spent > LIMIT) {
      throw problems.fatal(
          place,
          "aliases, defaults and variables expand the suite past the limit of 64 million"
              + " characters; split it into several");
    }
  }

  /** Counts characters that take the place of a variable, before they are written. */
  public void fillIn(long characters, Place place) {
    filledIn += characters;
    if (filledIn > MOST_FILLED_IN) {
      throw problems.fatal(
          place,
          "variables expand the suite past the limit of 8 million characters; split it into several");
    }
    spend(characters, place);
  }

  long spent() {
    return spent;
  }
}
