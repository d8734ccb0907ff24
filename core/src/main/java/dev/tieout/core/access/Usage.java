package dev.tieout.core.access;

/** What some work cost one database. */
public record Usage(long queries, long rowsFetched, long millis) {
  public static final Usage NONE = new Usage(0, 0, 0);

  public Usage plus(Usage other) {
    return new Usage(
        queries + other.queries, rowsFetched + other.rowsFetched, millis + other.millis);
  }
}
