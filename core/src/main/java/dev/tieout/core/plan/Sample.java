package dev.tieout.core.plan;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Usage;

/**
 * What a side's first rows tell of it.
 *
 * @param rows how many were seen
 * @param small whether that is all of them, and no more than the bisection threshold
 * @param rowsPerSecond unlimited unless rows are slow to come
 */
record Sample(long rows, boolean small, long rowsPerSecond) {
  /** Enough to notice slow rows, without waiting for many of them. */
  private static final long TIMED_ROWS = 1024;

  /** A shorter time is mostly noise. */
  private static final long NOTICEABLE_MILLIS = 50;

  /**
   * A query that only describes a table and takes longer than this has some other cause than
   * distance.
   */
  private static final long FAR_MILLIS = 300;

  static Sample of(Queries queries, Relation relation, long threshold) {
    if (queries.pacing().rowsPerSecond() < TIMED_ROWS) {
      long rows = queries.count(relation, threshold + 1);
      return new Sample(rows, rows <= threshold, Long.MAX_VALUE);
    }
    Usage before = queries.usage();
    long roundTrip = before.millis() / Math.max(1, before.queries());
    long rows = queries.count(relation, TIMED_ROWS);
    if (rows == TIMED_ROWS
        && queries.usage().millis() - before.millis()
            > NOTICEABLE_MILLIS + Math.min(roundTrip, FAR_MILLIS)) {
      // Again, from a warm cache, and less the cost of a first row, which every range would pay.
      long millis = time(queries, relation, TIMED_ROWS) - time(queries, relation, 1);
      if (millis > NOTICEABLE_MILLIS) {
        return new Sample(rows, false, Math.max(1, rows * 1000 / millis));
      }
    }
    if (rows == TIMED_ROWS && rows <= threshold) {
      rows = queries.count(relation, threshold + 1);
    }
    return new Sample(rows, rows <= threshold, Long.MAX_VALUE);
  }

  private static long time(Queries queries, Relation relation, long rows) {
    long start = queries.usage().millis();
    queries.count(relation, rows);
    return queries.usage().millis() - start;
  }
}
