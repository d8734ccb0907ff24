package dev.tieout.engines.postgres;

import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.Endpoint;
import dev.tieout.engines.sql.Inspection;
import dev.tieout.engines.sql.Session;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/**
 * What PostgreSQL says of a table. Sessions have {@code row_security} off, under which the server
 * refuses any query that a policy would filter, through views and functions too.
 */
record PostgresInspection(Dialect dialect) implements Inspection {
  private static final String DENIED = "42501";

  /** A physical replica has its primary's identifiers, but not the moment of its start. */
  private static final String PLACE =
      "SELECT concat(pg_postmaster_start_time(), ' ', current_setting('port')), concat(current_database(), '.', (%s))";

  private static final String RESOLVED =
      "SELECT concat(CAST(relnamespace AS regnamespace), '.', quote_ident(relname)) FROM pg_class WHERE oid = %s";

  private static final String GRANTS =
      """
      SELECT attname, has_column_privilege(attrelid, attnum, 'SELECT') FROM pg_attribute
      WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped ORDER BY attnum""";

  @Override
  public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
      throws SQLException {
    String name = table.isEmpty() ? "current_schemas(false)" : RESOLVED.formatted(oid(table));
    List<@Nullable String> place = session.firstRow(PLACE.formatted(name));
    return new Whereabouts(String.valueOf(place.get(0)), String.valueOf(place.get(1)));
  }

  @Override
  public boolean isDenied(SQLException error) {
    return DENIED.equals(error.getSQLState()) && !isRowPolicy(error);
  }

  @Override
  public Grants grants(Session session, List<String> table) throws SQLException {
    return new Grants(
        session.query(
            GRANTS.formatted(oid(table)), row -> new Grant(row.getString(1), row.getBoolean(2))),
        true);
  }

  /** By the function that raised it, since messages come in the server's language. */
  @Override
  public boolean isRowPolicy(SQLException error) {
    return error instanceof PSQLException raised
        && raised.getServerErrorMessage() != null
        && "check_enable_rls".equals(raised.getServerErrorMessage().getRoutine());
  }

  @Override
  public void admitRowPolicies(Session session) throws SQLException {
    session.execute("SET LOCAL row_security = on");
  }

  private String oid(List<String> table) {
    return "to_regclass(" + dialect.textLiteral(dialect.quote(table)) + ")";
  }
}
