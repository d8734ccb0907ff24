package dev.tieout.engines.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.schema.UniqueKey;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Session;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The primary keys and unique indexes of a schema. JDBC would ask for them table by table. */
final class UniqueKeys {

  private record Index(String name, boolean primary) {}

  private final Map<String, Map<Index, TreeMap<Integer, String>>> byTable = new HashMap<>();

  private UniqueKeys() {}

  static UniqueKeys read(
      Session session, Dialect dialect, Location where, Collection<String> tables)
      throws SQLException {
    UniqueKeys keys = new UniqueKeys();
    Introspection introspection = Introspection.of(dialect);
    Optional<String> query =
        introspection.uniqueKeysQuery(
            dialect.textLiteral(requireNonNullElse(where.catalog(), "")),
            dialect.textLiteral(requireNonNullElse(where.schema(), "")));
    if (query.isPresent()) {
      session.withResult(query.get(), keys::addAll);
    } else if (introspection.listsPrimaryKeysAtOnce()) {
      keys.addPrimary(session.connection().getMetaData(), where, null);
    } else {
      keys.addEach(session.connection().getMetaData(), where, tables);
    }
    return keys;
  }

  /** The primary key first, then the shortest. */
  List<UniqueKey> of(String table) {
    return byTable.getOrDefault(table, Map.of()).entrySet().stream()
        .sorted(
            Comparator.<Map.Entry<Index, TreeMap<Integer, String>>, Boolean>comparing(
                    index -> !index.getKey().primary())
                .thenComparingInt(index -> index.getValue().size())
                .thenComparing(index -> index.getKey().name()))
        .map(index -> List.copyOf(index.getValue().values()))
        .filter(columns -> !columns.contains(""))
        .map(UniqueKey::new)
        .distinct()
        .toList();
  }

  private UniqueKeys addAll(ResultSet rows) throws SQLException {
    while (rows.next()) {
      add(
          rows.getString(1),
          new Index(rows.getString(2), rows.getInt(3) == 1),
          rows.getInt(4),
          rows.getString(5));
    }
    return this;
  }

  private void addEach(DatabaseMetaData database, Location where, Collection<String> tables) {
    for (String table : tables) {
      try {
        addPrimary(database, where, table);
        if (!byTable.containsKey(table)) {
          addIndexes(database, where, table);
        }
      } catch (SQLException unsupported) {
        // Many warehouses have no keys, and their drivers refuse the question.
        byTable.remove(table);
      }
    }
  }

  private void addPrimary(DatabaseMetaData database, Location where, @Nullable String table)
      throws SQLException {
    try (ResultSet rows = database.getPrimaryKeys(where.catalog(), where.schema(), table)) {
      while (rows.next()) {
        add(
            rows.getString("TABLE_NAME"),
            new Index("", true),
            rows.getInt("KEY_SEQ"),
            rows.getString("COLUMN_NAME"));
      }
    }
  }

  private void addIndexes(DatabaseMetaData database, Location where, String table)
      throws SQLException {
    try (ResultSet rows =
        database.getIndexInfo(where.catalog(), where.schema(), table, true, true)) {
      while (rows.next()) {
        String name = rows.getString("INDEX_NAME");
        if (name != null
            && !rows.getBoolean("NON_UNIQUE")
            && rows.getString("FILTER_CONDITION") == null) {
          add(
              table,
              new Index(name, false),
              rows.getInt("ORDINAL_POSITION"),
              rows.getString("COLUMN_NAME"));
        }
      }
    }
  }

  /** The column is null where the index is on an expression. */
  private void add(String table, Index index, int place, @Nullable String column) {
    byTable
        .computeIfAbsent(table, name -> new HashMap<>())
        .computeIfAbsent(index, key -> new TreeMap<>())
        .put(place, requireNonNullElse(column, ""));
  }
}
