package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;

/** How much of the data a report may show. */
public record Reporting(
    @Key(value = "Counts alone, keys too, or values too.", fallback = "with_keys") Level level,
    @Key(value = "How many differing rows the report lists.", fallback = "1000") int sampleLimit) {

  /** From least to most revealing. */
  public enum Level implements Labelled {
    COUNT_ONLY,
    WITH_KEYS,
    DETAILED
  }

  public boolean showsKeys() {
    return level != Level.COUNT_ONLY;
  }

  public boolean showsValues() {
    return level == Level.DETAILED;
  }
}
