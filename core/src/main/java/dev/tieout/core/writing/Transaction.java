package dev.tieout.core.writing;

import dev.tieout.core.access.KeyReader;
import java.util.List;

/** The writes to one database. Closing it without a commit takes them all back. */
public interface Transaction extends KeyReader, AutoCloseable {
  /**
   * Runs the writes in order, and gives the number of rows that each one changed.
   *
   * @param mayJoin whether those that are alike may run as one statement, which fails unless it
   *     changes a row for each
   */
  List<Integer> execute(List<Write> writes, boolean mayJoin);

  /** Runs the checks and triggers that would wait for the commit. */
  void settle();

  /** A failure that is not permanent leaves it unknown whether the database committed. */
  void commit();

  @Override
  void close();
}
