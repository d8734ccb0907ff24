package dev.tieout.engines.sql;

import dev.tieout.core.access.Queries;
import dev.tieout.core.rules.ColumnType;
import java.math.BigInteger;

/**
 * The checksums of a warehouse, on whose hosted form no test runs. It has no index to seek a range
 * of keys by, so its rows are always divided by a hash of their key.
 */
public interface WarehousePushdown extends Pushdown {

  @Override
  default boolean testedOnServer() {
    return false;
  }

  @Override
  default boolean scalesOut() {
    return true;
  }

  @Override
  default Queries.Estimate estimate(Session session, String sql, boolean ofTable) {
    return new Queries.Estimate(0, 1);
  }

  @Override
  default String quotient(String number, BigInteger first, BigInteger width, boolean wide) {
    throw new UnsupportedOperationException("a warehouse is never cut into ranges");
  }

  @Override
  default String secondsSince(String time, String start) {
    throw new UnsupportedOperationException("a warehouse is never cut into ranges");
  }

  @Override
  default String trim(String text) {
    return "TRIM(" + text + ", ' ')";
  }

  @Override
  default String trimEnd(char character, String text) {
    return "RTRIM(" + text + ", '" + character + "')";
  }

  @Override
  default String shortCutClock(String cut, ColumnType type, int digits) {
    return digits == 0 ? cut : shortClock(cut, digits);
  }
}
