package dev.tieout.engines.spi;

import dev.tieout.core.access.Queries;
import java.math.BigInteger;
import java.sql.SQLException;

/**
 * Reads part of a table without the rest: a range of keys, or the rows of given keys. An engine
 * that has it vouches that a key of any type equals the literal of the value that was read from it.
 * Without it a table is one segment, and only whole numbers narrow a search for keys.
 */
public interface RangeScan {
  /** What the optimiser expects of a query. */
  Queries.Estimate estimate(Session session, String sql, boolean ofTable) throws SQLException;

  /**
   * A whole number less {@code first}, divided by {@code width} and rounded down.
   *
   * @param wide whether the difference may not fit 64 bits
   */
  String quotient(String number, BigInteger first, BigInteger width, boolean wide);

  /** The whole seconds from the start to a time that is not before it. */
  String secondsSince(String time, String start);

  /** The literal of some bytes. */
  String binary(String hex);

  /** Whether a column can be compared with text that its character set lacks. */
  default boolean comparesAnyText() {
    return true;
  }

  /** An instant from its compared text, whatever the session's time zone. */
  default String instant(String utc) {
    return "TIMESTAMP WITH TIME ZONE '" + utc + "+00:00'";
  }
}
