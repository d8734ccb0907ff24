package dev.tieout.core.access;

/** What planning and tasks need to know of a side's pace. Each query keeps to it by itself. */
public interface Pacing {
  long UNLIMITED = Long.MAX_VALUE;

  long rowsPerSecond();

  default boolean hasRate() {
    return rowsPerSecond() != UNLIMITED;
  }

  /** Returns once the server's load and lag are within their limits. */
  void awaitCalm();

  /** Returns once the rate lets the next scan start at once. */
  void awaitTurn();

  /**
   * Under a rate, the rows that a scan goes through: also those that a filter drops, if no index
   * serves it.
   */
  Relation scanned(Relation relation);

  /** Whether a scan within the database can keep the rate. If not, only a stream can. */
  boolean keepsRateInSql(Relation relation);
}
