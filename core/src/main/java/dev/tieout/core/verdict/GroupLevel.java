package dev.tieout.core.verdict;

import java.util.List;

/**
 * What one level of totals found.
 *
 * @param layer {@code count} or {@code numeric}
 * @param columns the level's group columns with those above it; none for the whole table
 */
public record GroupLevel(
    String layer, List<String> columns, long groups, long withinThreshold, long mismatched) {

  public Status status() {
    if (mismatched > 0) {
      return Status.MISMATCHED;
    }
    return withinThreshold > 0 ? Status.WITHIN_THRESHOLD : Status.PASSED;
  }
}
