package dev.tieout.engines.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.Session;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The primary keys and unique indexes of a schema. JDBC would ask for them table by table. */
final class UniqueKeys {
  /** Each gives the table, the index, whether it is primary, a column's place and its name. */
  private static final String POSTGRES =
      """
      SELECT t.relname, i.indexrelid, CAST(i.indisprimary AS int), k.place, a.attname
      FROM pg_index i JOIN pg_class t ON t.oid = i.indrelid
      JOIN pg_namespace n ON n.oid = t.relnamespace
      CROSS JOIN unnest(CAST(i.indkey AS int2[])) WITH ORDINALITY k(attnum, place)
      LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = k.attnum
      WHERE n.nspname = %1$s AND i.indisunique AND i.indisvalid AND i.indpred IS NULL
      AND k.place <= i.indnkeyatts
      """;

  private static final String MYSQL =
      """
      SELECT TABLE_NAME, INDEX_NAME, INDEX_NAME = 'PRIMARY', SEQ_IN_INDEX, COLUMN_NAME
      FROM information_schema.STATISTICS WHERE TABLE_SCHEMA = %2$s AND NON_UNIQUE = 0
      """;

  private static final String DUCKDB =
      """
      SELECT table_name, id, is_primary, generate_subscripts(names, 1), trim(unnest(names), '"')
      FROM (
        SELECT database_name, schema_name, table_name, constraint_name AS id,
          CAST(constraint_type = 'PRIMARY KEY' AS int) AS is_primary, constraint_column_names AS names
        FROM duckdb_constraints() WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE')
        UNION ALL
        SELECT database_name, schema_name, table_name, index_name, 0, TRY_CAST(expressions AS VARCHAR[])
        FROM duckdb_indexes() WHERE is_unique)
      WHERE schema_name = %1$s AND database_name = %2$s
      """;

  private static final Map<String, String> QUERIES =
      Map.of("postgres", POSTGRES, "mysql", MYSQL, "mariadb", MYSQL, "duckdb", DUCKDB);

  private record Index(String name, boolean primary) {}

  private final Map<String, Map<Index, TreeMap<Integer, String>>> byTable = new HashMap<>();

  private UniqueKeys() {}

  static UniqueKeys read(
      Session session, Dialect dialect, Location where, Collection<String> tables)
      throws SQLException {
    UniqueKeys keys = new UniqueKeys();
    String engine = dialect.engine(session.connection());
    String query = QUERIES.get(engine);
    if (query != null) {
      session.withResult(
          query.formatted(
              dialect.textLiteral(requireNonNullElse(where.schema(), "")),
              dialect.textLiteral(requireNonNullElse(where.catalog(), ""))),
          keys::addAll);
    } else if (engine.equals("snowflake")) {
      // It has no indexes, and lists the primary keys of a whole schema at once.
      keys.addPrimary(session.connection().getMetaData(), where, null);
    } else {
      keys.addEach(session.connection().getMetaData(), where, tables);
    }
    return keys;
  }

  /** The primary key first, then the shortest. */
  List<List<String>> of(String table) {
    return byTable.getOrDefault(table, Map.of()).entrySet().stream()
        .sorted(
            Comparator.<Map.Entry<Index, TreeMap<Integer, String>>, Boolean>comparing(
                    index -> !index.getKey().primary())
                .thenComparingInt(index -> index.getValue().size())
                .thenComparing(index -> index.getKey().name()))
        .map(index -> List.copyOf(index.getValue().values()))
        .filter(columns -> !columns.contains(""))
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
