package dev.tieout.engines.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.catalog.Index;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.suite.Structure;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Introspection.SchemaQueries;
import dev.tieout.engines.spi.Session;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The indexes and foreign keys of a schema. JDBC would ask for them table by table. */
final class Constraints {
  /** As {@link SchemaQueries#indexes} numbers them. */
  private static final List<Index.Role> ROLES =
      List.of(Index.Role.PLAIN, Index.Role.UNIQUE, Index.Role.PRIMARY);

  private record IndexName(String name, Index.Role role, boolean partial) {}

  private record Reference(String name, String table, boolean validated) {}

  private record Link(String column, String referenced) {}

  private final Session session;
  private final Location where;
  private final Map<String, Map<IndexName, TreeMap<Integer, String>>> indexes = new HashMap<>();
  private final Map<String, Map<Reference, List<Link>>> foreignKeys = new HashMap<>();
  private int rows;
  private final Set<Structure.Kind> unread = EnumSet.noneOf(Structure.Kind.class);

  Constraints(Session session, Location where) {
    this.session = session;
    this.where = where;
  }

  /** Without {@code all}, JDBC is asked no more than finding a table's best key takes. */
  Constraints readIndexes(Dialect dialect, Collection<String> tables, boolean all)
      throws SQLException {
    Optional<SchemaQueries> queries = where.queries(dialect);
    if (queries.isPresent()) {
      session.forEach(
          queries.get().indexes(),
          row ->
              addIndex(
                  row.getString(1),
                  new IndexName(row.getString(2), ROLES.get(row.getInt(3)), row.getInt(4) == 1),
                  rows++,
                  row.getString(5)));
    } else if (Introspection.of(dialect).listsPrimaryKeysAtOnce()) {
      addPrimary(null);
    } else {
      for (String table : tables) {
        try {
          addPrimary(table);
          if (all || !indexes.containsKey(table)) {
            addIndexes(table);
          }
        } catch (SQLException unsupported) {
          // Many warehouses have no keys, and their drivers refuse the question.
          unread.addAll(Set.of(Structure.Kind.KEY_MISSING, Structure.Kind.INDEX_MISSING));
        }
      }
    }
    return this;
  }

  void readForeignKeys(Dialect dialect, Collection<String> tables) throws SQLException {
    Optional<SchemaQueries> queries = where.queries(dialect);
    if (queries.isPresent()) {
      session.forEach(
          queries.get().foreignKeys(),
          row ->
              addLink(
                  row.getString(1),
                  new Reference(row.getString(2), row.getString(4), row.getInt(6) == 1),
                  new Link(row.getString(3), row.getString(5))));
      return;
    }
    for (String table :
        dialect.unreadStructure().contains(Structure.Kind.FOREIGN_KEY_MISSING)
            ? List.<String>of()
            : tables) {
      try (ResultSet row = metadata().getImportedKeys(where.catalog(), where.schema(), table)) {
        while (row.next()) {
          addLink(
              table,
              new Reference(
                  String.valueOf(row.getString("FK_NAME")), row.getString("PKTABLE_NAME"), true),
              new Link(row.getString("FKCOLUMN_NAME"), row.getString("PKCOLUMN_NAME")));
        }
      } catch (SQLException unsupported) {
        unread.add(Structure.Kind.FOREIGN_KEY_MISSING);
        return;
      }
    }
  }

  List<Index> indexesOf(String table) {
    return indexes.getOrDefault(table, Map.of()).entrySet().stream()
        .sorted(Comparator.comparing(index -> index.getKey().name()))
        .map(
            index ->
                new Index(
                    List.copyOf(index.getValue().values()),
                    index.getKey().role(),
                    index.getKey().partial()))
        .distinct()
        .toList();
  }

  List<Schema.ForeignKey> foreignKeysOf(String table) {
    return foreignKeys.getOrDefault(table, Map.of()).entrySet().stream()
        .map(
            key ->
                new Schema.ForeignKey(
                    key.getValue().stream().map(Link::column).toList(),
                    key.getKey().table(),
                    key.getValue().stream().map(Link::referenced).toList(),
                    key.getKey().validated()))
        .distinct()
        .toList();
  }

  /** What the driver refused to tell. */
  Set<Structure.Kind> unread() {
    return unread;
  }

  private void addPrimary(@Nullable String table) throws SQLException {
    try (ResultSet row = metadata().getPrimaryKeys(where.catalog(), where.schema(), table)) {
      while (row.next()) {
        addIndex(
            row.getString("TABLE_NAME"),
            new IndexName("", Index.Role.PRIMARY, false),
            row.getInt("KEY_SEQ"),
            row.getString("COLUMN_NAME"));
      }
    }
  }

  private void addIndexes(String table) throws SQLException {
    try (ResultSet row =
        metadata().getIndexInfo(where.catalog(), where.schema(), table, false, true)) {
      while (row.next()) {
        String name = row.getString("INDEX_NAME");
        if (name != null) {
          Index.Role role = row.getBoolean("NON_UNIQUE") ? Index.Role.PLAIN : Index.Role.UNIQUE;
          addIndex(
              table,
              new IndexName(name, role, row.getString("FILTER_CONDITION") != null),
              row.getInt("ORDINAL_POSITION"),
              row.getString("COLUMN_NAME"));
        }
      }
    }
  }

  private void addIndex(String table, IndexName index, int place, @Nullable String column) {
    indexes
        .computeIfAbsent(table, name -> new HashMap<>())
        .computeIfAbsent(index, key -> new TreeMap<>())
        .put(place, requireNonNullElse(column, Index.EXPRESSION));
  }

  private void addLink(String table, Reference key, Link link) {
    foreignKeys
        .computeIfAbsent(table, name -> new LinkedHashMap<>())
        .computeIfAbsent(key, first -> new ArrayList<>())
        .add(link);
  }

  private DatabaseMetaData metadata() throws SQLException {
    return session.connection().getMetaData();
  }
}
