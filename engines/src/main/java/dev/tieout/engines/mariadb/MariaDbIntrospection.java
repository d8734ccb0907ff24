package dev.tieout.engines.mariadb;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.catalog.Schema;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Introspection.Generator;
import dev.tieout.engines.spi.Introspection.SchemaQueries;
import dev.tieout.engines.spi.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What MariaDB and MySQL say of a table. They have no row policies. */
record MariaDbIntrospection(Dialect dialect) implements Introspection {
  /** What is selected, the one table that it is from, and any condition. */
  private static final Pattern ONE_TABLE =
      Pattern.compile(
          "(?s)(?:/\\*[^*]*\\*/ )?select ((?:(?! from ).)*+) from (`[^`]*`\\.`[^`]*`)(?: `[^`]*`)?((?: where (?:(?! from ).)*+)?)");

  private static final Set<Integer> DENIED_CODES = Set.of(1142, 1143);

  /** Two containers can share every name. The upper bits of a short UUID are the start's second. */
  private static final String PLACE =
      "SELECT CONCAT_WS(' ', @@hostname, @@port, @@datadir, UUID_SHORT() >> 24), DATABASE(), @@lower_case_table_names";

  @Override
  public Optional<SchemaQueries> schemaQueries(String catalog, String schema) {
    return Optional.of(MariaDbCatalog.queries(catalog));
  }

  @Override
  public List<Generator> generators(Session session, String catalog, String schema)
      throws SQLException {
    return MariaDbCatalog.generators(session, catalog);
  }

  @Override
  public List<Schema.Sequence> sequences(Session session, String catalog, String schema)
      throws SQLException {
    return MariaDbCatalog.sequences(session, catalog, dialect);
  }

  /** Only a user who may read every table is told that one does not exist. */
  @Override
  public boolean mayHideTables(Session session, String catalog) throws SQLException {
    try {
      session.texts(
          "SELECT 1 FROM " + dialect.quote(List.of(catalog, "tieout_no_such_table")) + " LIMIT 0");
      return false;
    } catch (SQLException e) {
      if (dialect.isTransient(e)) {
        throw e;
      }
      return isDenied(e);
    }
  }

  @Override
  public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
      throws SQLException {
    List<@Nullable String> place;
    try {
      place = session.firstRow(PLACE);
    } catch (SQLException e) {
      if (dialect.isTransient(e)) {
        throw e;
      }
      // Other servers speak this protocol too.
      return Introspection.super.locate(session, endpoint, table);
    }
    List<String> parts = new ArrayList<>(table);
    if (parts.size() < 2) {
      parts.add(0, requireNonNullElse(place.get(1), ""));
    }
    String name = String.join(".", parts);
    return new Whereabouts(
        String.valueOf(place.get(0)),
        "0".equals(place.get(2)) ? name : name.toLowerCase(Locale.ROOT));
  }

  @Override
  public List<String> invisibleColumns(Session session, List<String> table) throws SQLException {
    return session.query(
        "SHOW COLUMNS FROM " + dialect.quote(table) + " WHERE Extra LIKE '%INVISIBLE%'",
        row -> row.getString(1));
  }

  /** The optimiser leaves the query that it rewrote as a note. MySQL does so unasked. */
  @Override
  public Optional<String> resolved(Session session, String query) throws SQLException {
    boolean unasked = dialect.engine(session).equals("mysql");
    session.texts((unasked ? "EXPLAIN FORMAT=TRADITIONAL " : "EXPLAIN EXTENDED ") + query);
    return session.query("SHOW WARNINGS", row -> row.getString("Message")).stream()
        .map(ONE_TABLE::matcher)
        .filter(Matcher::matches)
        .findFirst()
        .map(
            note ->
                note.group(2)
                    + (note.group(1) + note.group(3)).replaceAll("`[^`]*`\\.| AS `[^`]*`", ""));
  }

  @Override
  public boolean isDenied(SQLException error) {
    return DENIED_CODES.contains(error.getErrorCode());
  }

  /** A column on which the user has no privilege at all is not listed. */
  @Override
  public Grants grants(Session session, List<String> table) throws SQLException {
    return new Grants(
        session.query(
            "SHOW FULL COLUMNS FROM " + dialect.quote(table),
            row ->
                new Grant(row.getString("Field"), row.getString("Privileges").contains("select"))),
        false);
  }
}
