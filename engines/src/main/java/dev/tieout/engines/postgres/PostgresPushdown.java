package dev.tieout.engines.postgres;

import dev.tieout.core.access.Queries;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.engines.sql.NativeHash;
import dev.tieout.engines.sql.Pushdown;
import dev.tieout.engines.sql.Session;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's checksum SQL. */
final class PostgresPushdown implements Pushdown {
  private static final Pattern TOP_OF_PLAN = Pattern.compile("\\.\\.([\\d.]+) rows=(\\d+)");

  @Override
  public String atPlaces(String value, ColumnType type, int places) {
    boolean asStored = Objects.equals(type.places(), places);
    String number = asStored ? value : "round(CAST(" + value + " AS numeric), " + places + ")";
    return "CAST(" + number + " AS text)";
  }

  @Override
  public String doubleText(String value) {
    return "CAST(" + value + " AS text)";
  }

  @Override
  public String hex(String value) {
    return "encode(" + value + ", 'hex')";
  }

  @Override
  public String lengthText(String text) {
    return "CAST(length(" + text + ") AS text)";
  }

  @Override
  public String md5Number(String text) {
    return "('x' || substr(md5(convert_to(" + text + ", 'UTF8')), 18))::bit(60)::bigint";
  }

  @Override
  public String sha256Number(String text) {
    return "('x' || substr(encode(sha256(convert_to("
        + text
        + ", 'UTF8')), 'hex'), 50))::bit(60)::bigint";
  }

  @Override
  public Optional<NativeHash> nativeHash() {
    return Optional.of(new PostgresHash());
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
  public void favourBuckets(Session session) throws SQLException {
    // The optimiser expects as many buckets as keys, and would sort them on disk.
    session.execute("SET LOCAL enable_sort = off");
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

  @Override
  public String sample(String literal, ColumnType type) {
    return type.kind() == ColumnType.Kind.BINARY
        ? "CAST(" + literal + " AS bytea)"
        : Pushdown.super.sample(literal, type);
  }
}
