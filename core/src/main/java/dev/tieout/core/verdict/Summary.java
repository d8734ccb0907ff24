package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;

/**
 * Differing rows by kind. No row is in two of the counts.
 *
 * @param withinTolerance rows that differ only within a column's tolerance
 * @param lostDigits rows that agree only because a default precision dropped digits
 * @param accepted rows whose difference the suite accepts
 * @param caughtUp rows that differed at first, and agreed when {@code confirm} read them again
 * @param unsettled rows that never agreed, but whose source changed between all those reads
 * @param partial the run stopped at {@code max_differences}, so the counts are lower bounds
 */
public record Summary(
    long missingInTarget,
    long missingInSource,
    long modified,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long withinTolerance,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long lostDigits,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long accepted,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long caughtUp,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long unsettled,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean partial) {
  public static final Summary NONE = new Summary(0, 0, 0, 0, false);

  /** The counts of a comparison that neither accepts nor confirms. */
  public Summary(
      long missingInTarget,
      long missingInSource,
      long modified,
      long withinTolerance,
      boolean partial) {
    this(missingInTarget, missingInSource, modified, withinTolerance, 0, 0, 0, 0, partial);
  }

  /** The rows that make a mismatch. */
  public long differences() {
    return missingInTarget + missingInSource + modified;
  }

  /** The rows that differ and make no mismatch. */
  public long excused() {
    return withinTolerance + lostDigits + accepted + unsettled;
  }

  public Summary plus(Summary other) {
    return new Summary(
        missingInTarget + other.missingInTarget,
        missingInSource + other.missingInSource,
        modified + other.modified,
        withinTolerance + other.withinTolerance,
        lostDigits + other.lostDigits,
        accepted + other.accepted,
        caughtUp + other.caughtUp,
        unsettled + other.unsettled,
        partial || other.partial);
  }

  /** Only the rows that {@code confirm} does not read again. */
  public Summary slight() {
    return new Summary(0, 0, 0, withinTolerance, lostDigits, 0, 0, 0, false);
  }

  public Summary asPartial() {
    return plus(new Summary(0, 0, 0, 0, true));
  }
}
