package dev.tieout.engines.sqlite;

import dev.tieout.engines.spi.Introspection.SchemaQueries;

/** Reads the structure of a file. A virtual table has no root page, and no keys to ask for. */
final class SqliteCatalog {
  private static final String TABLES =
      "WITH t AS (SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0) ";

  /** The driver's own list fails past 500 columns. A key's column is taken to hold no NULL. */
  private static final String COLUMNS =
      """
      SELECT NULL AS TABLE_CAT, NULL AS TABLE_SCHEM, t.name AS TABLE_NAME, c.name AS COLUMN_NAME,
        0 AS DATA_TYPE, upper(c.type) AS TYPE_NAME, 0 AS COLUMN_SIZE, 0 AS DECIMAL_DIGITS,
        NOT (c."notnull" OR c.pk) AS NULLABLE, c.dflt_value AS COLUMN_DEF,
        CASE WHEN c.pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) WHERE origin = 'pk')
          THEN 'YES' END AS IS_AUTOINCREMENT,
        CASE WHEN c.hidden > 1 THEN 'YES' END AS IS_GENERATEDCOLUMN
      FROM sqlite_master t, pragma_table_xinfo(t.name) c
      WHERE t.type IN ('table', 'view') AND c.hidden <> 1""";

  private static final String INDEXES =
      TABLES
          + """
      SELECT name, id, role, partial, part, CASE WHEN part IS NULL THEN (
          SELECT substr(sql, instr(sql, '('), instr(upper(sql) || 'WHERE ', 'WHERE ') - instr(sql, '('))
          FROM sqlite_master m WHERE m.name = id) END
      FROM (
        SELECT t.name, '' AS id, 2 AS role, 0 AS partial, c.name AS part, c.pk AS place
        FROM t, pragma_table_info(t.name) c WHERE c.pk > 0
        UNION ALL
        SELECT t.name, i.name, i."unique", i.partial, c.name, c.seqno
        FROM t, pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE i.origin <> 'pk')
      ORDER BY place""";

  /** A key that names no column refers to the primary key. */
  private static final String FOREIGN_KEYS =
      TABLES
          + """
      SELECT t.name, k.id, k."from", k."table",
        coalesce(k."to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1), ''), 1,
        k.on_delete, k.on_update
      FROM t, pragma_foreign_key_list(t.name) k ORDER BY k.seq""";

  private SqliteCatalog() {}

  static SchemaQueries queries() {
    return new SchemaQueries(COLUMNS, INDEXES, FOREIGN_KEYS, null);
  }
}
