package dev.tieout.engines.catalog;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.schema.Catalog;
import dev.tieout.core.schema.Schema;
import dev.tieout.core.schema.Schema.Field;
import dev.tieout.core.schema.Schema.Table;
import dev.tieout.core.schema.UniqueKey;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.engines.query.TableNames;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.ReportedType;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.SessionLender;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a catalog in a few queries, however many its tables are. */
public record JdbcCatalog(String connection, Dialect dialect, SessionLender sessions)
    implements Catalog {
  /** A list of what to leave out, so that a kind of table that is unknown here is not lost. */
  private static final Pattern NO_TABLE =
      Pattern.compile(
          ".*(INDEX|SEQUENCE|TYPE|TEMPORARY|SYNONYM|ALIAS).*|SYSTEM (TABLE|VIEW|TOAST.*)");

  @Override
  public Schema schema(List<String> name) {
    return sessions.use(
        session -> {
          Location where = locate(session, name);
          Map<String, Boolean> views = tables(session, where);
          Map<String, List<Field>> columns = columns(session, where);
          UniqueKeys keys = UniqueKeys.read(session, dialect, where, views.keySet());
          List<Table> tables = new ArrayList<>();
          views.forEach(
              (table, view) ->
                  tables.add(
                      new Table(
                          table, view, columns.getOrDefault(table, List.of()), keys.of(table))));
          return new Schema(connection, where.name(), tables);
        });
  }

  @Override
  public List<UniqueKey> keysOf(String table) {
    List<String> parts = parts(table);
    return sessions.use(
        session -> {
          Location where = locate(session, parts.subList(0, parts.size() - 1));
          String written = parts.get(parts.size() - 1);
          List<String> names = List.copyOf(tables(session, where).keySet());
          String stored = Nearest.inAnyCase(written, names).orElse(dialect.fold(written));
          return UniqueKeys.read(session, dialect, where, List.of(stored)).of(stored);
        });
  }

  @Override
  public List<String> tableNames(List<String> schema) {
    return sessions.use(session -> List.copyOf(tables(session, locate(session, schema)).keySet()));
  }

  @Override
  public List<List<String>> spellings(String name) {
    return TableNames.candidates(name, dialect);
  }

  private Location locate(Session session, List<String> name) throws SQLException {
    try {
      return Location.find(session.connection(), Introspection.of(dialect), name);
    } catch (Failure failure) {
      throw new Failure("connection " + connection + ": " + failure.getMessage());
    }
  }

  /** Whether each is a view. A partition is left to the table that it is part of. */
  private Map<String, Boolean> tables(Session session, Location where) throws SQLException {
    Map<String, Boolean> views = new TreeMap<>();
    DatabaseMetaData database = session.connection().getMetaData();
    try (ResultSet rows = database.getTables(where.catalog(), where.schema(), "%", null)) {
      while (rows.next()) {
        String type = rows.getString("TABLE_TYPE");
        String kind = type == null ? "TYPE" : type.toUpperCase(Locale.ROOT);
        if (where.holds(rows) && !NO_TABLE.matcher(kind).matches()) {
          views.put(rows.getString("TABLE_NAME"), kind.contains("VIEW"));
        }
      }
    }
    Introspection.of(dialect).partitions(session, "" + where.schema()).forEach(views::remove);
    return views;
  }

  private Map<String, List<Field>> columns(Session session, Location where) throws SQLException {
    Map<String, List<Field>> columns = new HashMap<>();

    DatabaseMetaData database = session.connection().getMetaData();
    try (ResultSet rows = database.getColumns(where.catalog(), where.schema(), "%", "%")) {
      while (rows.next()) {
        session.countRow();
        if (where.holds(rows)) {
          columns
              .computeIfAbsent(rows.getString("TABLE_NAME"), table -> new ArrayList<>())
              .add(
                  new Field(
                      rows.getString("COLUMN_NAME"), dialect.declared(ReportedType.of(rows))));
        }
      }
    }
    return columns;
  }
}
