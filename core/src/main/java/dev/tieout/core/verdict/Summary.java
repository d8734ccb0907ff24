package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;

/**
 * Differing rows by kind.
 *
 * @param withinTolerance rows that differ only within a column's tolerance
 * @param partial the run stopped at {@code max_differences}, so the counts are lower bounds
 */
public record Summary(
    long missingInTarget,
    long missingInSource,
    long modified,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long withinTolerance,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean partial) {
  public static final Summary NONE = new Summary(0, 0, 0, 0, false);

  public long differences() {
    return missingInTarget + missingInSource + modified;
  }

  public Summary plus(Summary other) {
    return new Summary(
        missingInTarget + other.missingInTarget,
        missingInSource + other.missingInSource,
        modified + other.modified,
        withinTolerance + other.withinTolerance,
        partial || other.partial);
  }

  public Summary asPartial() {
    return new Summary(missingInTarget, missingInSource, modified, withinTolerance, true);
  }
}
