package dev.tieout.core.suite;

/** A configured numeric precision: every digit, or else {@code places} decimal places. */
public record NumericScale(boolean exact, int places) {
  public static final NumericScale EXACT = new NumericScale(true, 0);
  public static final int MAX_PLACES = 18;

  public static NumericScale ofPlaces(int places) {
    return new NumericScale(false, places);
  }
}
