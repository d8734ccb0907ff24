package dev.tieout.report;

import java.util.List;

/** How much of a reconciliation's evidence the terminal shows. */
enum Depth {
  /** One of several that differ: what differs, and a few of its rows. */
  GIST,
  /** The only one: also its sides, the SQL and how it was compared. */
  USUAL,
  EVERYTHING;

  /** The start of a list, or all of it where nothing is left out. */
  <T> List<T> first(List<T> all, int limit) {
    return this == EVERYTHING || all.size() <= limit ? all : all.subList(0, limit);
  }
}
