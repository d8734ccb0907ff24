package dev.tieout.engines.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.json.Json;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/**
 * What PostgreSQL says of a table. Sessions have {@code row_security} off, under which the server
 * refuses any query that a policy would filter, through views and functions too.
 */
record PostgresIntrospection(Dialect dialect) implements Introspection {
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

  private static final String PARTITIONS =
      """
      SELECT c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      JOIN pg_class root ON root.oid = pg_partition_root(c.oid) AND root.relnamespace = n.oid
      WHERE c.relispartition AND n.nspname = %s
      """;

  @Override
  public Optional<SchemaQueries> schemaQueries(String catalog, String schema) {
    return Optional.of(PostgresCatalog.queries(schema));
  }

  @Override
  public List<Generator> generators(Session session, String catalog, String schema)
      throws SQLException {
    return PostgresCatalog.generators(session, schema);
  }

  @Override
  public List<String> partitions(Session session, String schema) throws SQLException {
    return session.texts(PARTITIONS.formatted(dialect.textLiteral(schema)));
  }

  @Override
  public List<Schema.Sequence> sequences(Session session, String catalog, String schema)
      throws SQLException {
    return PostgresCatalog.sequences(session, schema);
  }

  @Override
  public List<String> schemasInUse(Session session) throws SQLException {
    return session.texts(
        """
        SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'
          AND oid IN (SELECT relnamespace FROM pg_class WHERE relkind IN ('r', 'p')) ORDER BY 1""");
  }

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

  /** A view may call a function, whose queries are planned only when it runs. */
  @Override
  public boolean mayMeetRowPolicy(Session session, List<String> table) throws SQLException {
    return !session
        .texts(
            "SELECT 1 FROM pg_class WHERE oid = "
                + oid(table)
                + " AND relkind = 'v' AND EXISTS (SELECT FROM pg_class WHERE relrowsecurity)")
        .isEmpty();
  }

  /** Only a plan that scans one table, whose alias then says nothing. */
  @Override
  public Optional<String> resolved(Session session, String query) throws SQLException {
    String plan =
        String.join("", session.texts("EXPLAIN (VERBOSE, COSTS OFF, FORMAT JSON) " + query));
    List<JsonNode> scans = Json.read(plan, JsonNode.class).findParents("Relation Name");
    if (scans.size() != 1 || plan.split("\"Alias\"", -1).length != 2) {
      return Optional.empty();
    }
    String alias = Pattern.quote(scans.get(0).path("Alias").asText());
    return Optional.of(
        session.connection().getCatalog()
            + plan.replaceAll(
                "\"(Alias|Query Identifier)\": .*|(?<![\\w'])(\\\\\")?" + alias + "(\\\\\")?\\.",
                ""));
  }

  @Override
  public void admitRowPolicies(Session session) throws SQLException {
    session.execute("SET LOCAL row_security = on");
  }

  private String oid(List<String> table) {
    return "to_regclass(" + dialect.textLiteral(dialect.quote(table)) + ")";
  }

  /** The first on the search path that has a table: pgloader puts its own after an empty public. */
  @Override
  public @Nullable String defaultSchema(Session session) throws SQLException {
    return session
        .firstRow(
            """
        SELECT coalesce((SELECT n.nspname
          FROM unnest(current_schemas(false)) WITH ORDINALITY p(name, place)
          JOIN pg_namespace n ON n.nspname = p.name
          WHERE EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relkind IN ('r', 'p'))
          ORDER BY p.place LIMIT 1), current_schema())""")
        .get(0);
  }
}
