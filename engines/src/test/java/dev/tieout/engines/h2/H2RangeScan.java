package dev.tieout.engines.h2;

import dev.tieout.core.access.Queries;
import dev.tieout.engines.spi.RangeScan;
import dev.tieout.engines.spi.Session;
import java.math.BigInteger;
import java.sql.SQLException;

/** How H2 finds some of a table's rows. */
final class H2RangeScan implements RangeScan {
  /** Its plans give no figures, and it runs in this process, so a table's rows are counted. */
  @Override
  public Queries.Estimate estimate(Session session, String sql, boolean ofTable)
      throws SQLException {
    if (!ofTable) {
      return new Queries.Estimate(0, 1);
    }
    long rows = session.query("SELECT COUNT(*) FROM (" + sql + ")", row -> row.getLong(1)).get(0);
    return new Queries.Estimate(rows, (double) rows);
  }

  @Override
  public String binary(String hex) {
    return "X'" + hex + "'";
  }

  @Override
  public String quotient(String number, BigInteger first, BigInteger width, boolean wide) {
    return "FLOOR((CAST(" + number + " AS NUMERIC(60)) - (" + first + ")) / " + width + ")";
  }

  @Override
  public String secondsSince(String time, String start) {
    return "DATEDIFF(SECOND, " + start + ", " + time + ")";
  }
}
