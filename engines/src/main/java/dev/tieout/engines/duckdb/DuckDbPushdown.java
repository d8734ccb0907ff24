package dev.tieout.engines.duckdb;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Queries;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.engines.sql.NativeHash;
import dev.tieout.engines.sql.Pushdown;
import dev.tieout.engines.sql.Session;
import dev.tieout.engines.sql.Sql;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Optional;

/** DuckDB's checksum SQL. */
final class DuckDbPushdown implements Pushdown {

  @Override
  public String atPlaces(String value, ColumnType type, int places) {
    int stored = requireNonNullElse(type.places(), 0);
    String number = stored > places ? "round(" + value + ", " + places + ")" : value;
    String text = "CAST(" + number + " AS VARCHAR)";
    if (type.name().equals("DECIMAL(" + stored + "," + stored + ")")) {
      // Such a type prints no zero before its point.
      text = "regexp_replace(" + text + ", '^(-?)\\.', '\\10.')";
    }
    return places > stored ? "(" + text + " || '" + Sql.zeros(stored, places) + "')" : text;
  }

  @Override
  public String doubleText(String value) {
    return "regexp_replace(CAST(" + value + " AS VARCHAR), '\\.0$', '')";
  }

  /** An instant of nanoseconds comes from a text file, and is held as a wall clock in UTC. */
  @Override
  public String inUtc(String instant, ColumnType type) {
    return type.fractionDigits() > 6 ? instant : Pushdown.super.inUtc(instant, type);
  }

  @Override
  public String hex(String value) {
    return "lower(hex(" + value + "))";
  }

  @Override
  public String lengthText(String text) {
    return "CAST(length(" + text + ") AS VARCHAR)";
  }

  @Override
  public String md5Number(String text) {
    return "CAST('0x' || substr(md5(" + text + "), 18) AS BIGINT)";
  }

  @Override
  public String sha256Number(String text) {
    return "CAST('0x' || substr(sha256(" + text + "), 50) AS BIGINT)";
  }

  @Override
  public Optional<NativeHash> nativeHash() {
    return Optional.of(new DuckDbHash());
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
      return new Queries.Estimate(0, 1);
    }
    long rows = session.query("SELECT COUNT(*) FROM (" + sql + ")", row -> row.getLong(1)).get(0);
    return new Queries.Estimate(rows, (double) rows);
  }
}
