package dev.tieout.engines.duckdb;

import dev.tieout.core.access.Queries;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.engines.spi.RangeScan;
import dev.tieout.engines.spi.Session;
import java.math.BigInteger;
import java.sql.SQLException;

/** How DuckDB finds some of a table's rows. */
final class DuckDbRangeScan implements RangeScan {
  /** It passes over blocks by their least and greatest value, and has no index for a range. */
  @Override
  public boolean seeksOn(ColumnType type) {
    return false;
  }

  @Override
  public String binary(String hex) {
    return "from_hex('" + hex + "')";
  }

  @Override
  public String quotient(String number, BigInteger first, BigInteger width, boolean wide) {
    String operand = "CAST(" + number + (wide ? " AS HUGEINT)" : " AS BIGINT)");
    return "((" + operand + " - (" + first + ")) // " + width + ")";
  }

  @Override
  public String secondsSince(String time, String start) {
    return "((epoch_us(CAST(" + time + " AS TIMESTAMP)) - epoch_us(" + start + ")) // 1000000)";
  }

  /**
   * A table's column is so quick to scan that it can be counted, and that a range costs what its
   * rows do. A query would be run again for each range.
   */
  @Override
  public Queries.Estimate estimate(Session session, String sql, boolean ofTable)
      throws SQLException {
    if (!ofTable) {
      return Queries.Estimate.UNKNOWN;
    }
    long rows = session.query("SELECT COUNT(*) FROM (" + sql + ")", row -> row.getLong(1)).get(0);
    return new Queries.Estimate(rows, (double) rows);
  }
}
