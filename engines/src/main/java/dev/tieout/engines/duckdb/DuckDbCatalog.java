package dev.tieout.engines.duckdb;

import dev.tieout.core.catalog.Schema;
import dev.tieout.engines.spi.Introspection.Generator;
import dev.tieout.engines.spi.Introspection.SchemaQueries;
import dev.tieout.engines.spi.Session;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;

/** Reads the structure of a schema, whose database and name are given as literals. */
final class DuckDbCatalog {
  private static final String HERE = "database_name = %1$s AND schema_name = %2$s";

  /** An index lists expressions. Those that are no column's name stand for none. */
  private static final String INDEXES =
      """
      WITH parts AS (
        SELECT table_name, id, role, generate_subscripts(names, 1) AS place, unnest(names) AS part
        FROM (SELECT database_name, schema_name, table_name, CAST(constraint_index AS VARCHAR) AS id,
                CASE constraint_type WHEN 'PRIMARY KEY' THEN 2 WHEN 'UNIQUE' THEN 1 ELSE 0 END AS role,
                constraint_column_names AS names
              FROM duckdb_constraints() WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
              UNION ALL
              SELECT database_name, schema_name, table_name, 'index ' || index_name,
                CAST(is_unique AS int), TRY_CAST(expressions AS VARCHAR[])
              FROM duckdb_indexes())
        WHERE @)
      SELECT p.table_name, id, role, 0, c.column_name, CASE WHEN c.column_name IS NULL THEN p.part END
      FROM parts p LEFT JOIN (FROM duckdb_columns() WHERE @) c
        ON c.table_name = p.table_name AND lower(trim(c.column_name, '"')) = lower(trim(p.part, '"'))
      ORDER BY p.table_name, id, place""";

  private static final String FOREIGN_KEYS =
      """
      SELECT table_name, constraint_index, unnest(constraint_column_names), referenced_table,
        unnest(referenced_column_names), 1, 'NO ACTION', 'NO ACTION'
      FROM duckdb_constraints() WHERE constraint_type = 'FOREIGN KEY' AND @""";

  private static final String ENUMERATIONS =
      "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE data_type LIKE 'ENUM(%%)' AND @";

  /** A sequence's statement starts it where it stands now. */
  private static final String SEQUENCES =
      """
      SELECT c.table_name, c.column_name, regexp_extract(s.sql, 'START (-?\\d+)[A-Z ]*;$', 1), s.increment_by > 0
      FROM (FROM duckdb_columns() WHERE @) c
      JOIN duckdb_sequences() s ON s.database_name = c.database_name
        AND lower(regexp_extract(replace(c.column_default, '"', ''), '^nextval\\(.(.*).\\)$', 1)) IN (
          lower(s.schema_name || '.' || s.sequence_name),
          CASE WHEN s.schema_name IN (c.schema_name, 'main') THEN lower(s.sequence_name) END)""";

  private static final String NAMED_SEQUENCES =
      """
      SELECT sequence_name, regexp_extract(sql, 'START (-?\\d+)[A-Z ]*;$', 1), increment_by > 0,
        lower(sequence_name) IN (
          SELECT lower(regexp_extract(replace(column_default, '"', ''), '^nextval\\(.(.*\\.)?(.*).\\)$', 2))
          FROM duckdb_columns() WHERE column_default IS NOT NULL)
      FROM duckdb_sequences() WHERE @""";

  private DuckDbCatalog() {}

  static SchemaQueries queries(String database, String schema) {
    return new SchemaQueries(
        null,
        in(INDEXES, database, schema),
        in(FOREIGN_KEYS, database, schema),
        in(ENUMERATIONS, database, schema));
  }

  static List<Generator> generators(Session session, String database, String schema)
      throws SQLException {
    return session.query(
        in(SEQUENCES, database, schema),
        row ->
            new Generator(
                row.getString(1),
                row.getString(2),
                new BigInteger(row.getString(3)),
                row.getBoolean(4)));
  }

  static List<Schema.Sequence> sequences(Session session, String database, String schema)
      throws SQLException {
    return session.query(
        in(NAMED_SEQUENCES, database, schema),
        row ->
            new Schema.Sequence(
                row.getString(1),
                new BigInteger(row.getString(2)),
                row.getBoolean(3),
                row.getBoolean(4)));
  }

  private static String in(String query, String database, String schema) {
    return query.replace("@", HERE).formatted(database, schema);
  }
}
