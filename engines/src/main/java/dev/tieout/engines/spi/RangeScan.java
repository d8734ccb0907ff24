package dev.tieout.engines.spi;

import dev.tieout.core.access.Queries;
import dev.tieout.core.rules.ColumnType;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Optional;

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

  /** Whether an index may give a range of this type in the order in which it compares. */
  default boolean seeksOn(ColumnType type) {
    return true;
  }

  /** The one row of a sorted query that follows so many others. */
  default String rowAfter(String sorted, long rows) {
    return sorted + " LIMIT 1 OFFSET " + rows;
  }

  /**
   * Runs before a query that should take its order from an index, within the same use of the
   * session.
   */
  default void favourIndexOrder(Session session) throws SQLException {}

  /** Runs before a query for one of a table's parts, of which others are read at the same time. */
  default void favourOneProcess(Session session) throws SQLException {}

  /** Runs before a query that should scan no more rows than it gives, even if that is slower. */
  default void favourIndexes(Session session) throws SQLException {}

  /** Present where a range of a table's pages can be read without the rest. */
  default Optional<Pages> pages() {
    return Optional.empty();
  }

  /** A table's rows by where they are stored. */
  interface Pages {
    /** 0 for a view. */
    long count(Session session, String tableLiteral) throws SQLException;

    /** Where a row is. */
    String place();

    /** The place before every row of the page. */
    String startOf(long page);
  }

  /** Whether a column can be compared with text that its character set lacks. */
  default boolean comparesAnyText() {
    return true;
  }

  /** Whether the error is that of such a comparison. */
  default boolean refusedText(SQLException error) {
    return false;
  }

  /** An instant from its compared text, whatever the session's time zone. */
  default String instant(String utc) {
    return "TIMESTAMP WITH TIME ZONE '" + utc + "+00:00'";
  }
}
