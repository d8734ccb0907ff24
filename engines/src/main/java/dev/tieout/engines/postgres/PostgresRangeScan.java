package dev.tieout.engines.postgres;

import dev.tieout.core.access.Queries;
import dev.tieout.engines.spi.RangeScan;
import dev.tieout.engines.spi.Session;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How PostgreSQL finds some of a table's rows. */
final class PostgresRangeScan implements RangeScan {
  private static final Pattern TOP_OF_PLAN = Pattern.compile("\\.\\.([\\d.]+) rows=(\\d+)");

  @Override
  public String binary(String hex) {
    return "decode('" + hex + "', 'hex')";
  }

  @Override
  public String quotient(String number, BigInteger first, BigInteger width, boolean wide) {
    return wide
        ? "div(CAST(" + number + " AS numeric) - (" + first + "), " + width + ")"
        : "((CAST(" + number + " AS bigint) - (" + first + ")) / " + width + ")";
  }

  @Override
  public String secondsSince(String time, String start) {
    return "date_part('epoch', date_trunc('second', CAST("
        + time
        + " AS timestamp)) - "
        + start
        + ")";
  }

  @Override
  public Queries.Estimate estimate(Session session, String sql, boolean ofTable)
      throws SQLException {
    Matcher top = TOP_OF_PLAN.matcher(String.valueOf(session.firstRow("EXPLAIN " + sql).get(0)));
    if (!top.find()) {
      return new Queries.Estimate(0, 1);
    }
    return new Queries.Estimate(
        (long) Double.parseDouble(top.group(2)), Double.parseDouble(top.group(1)));
  }
}
