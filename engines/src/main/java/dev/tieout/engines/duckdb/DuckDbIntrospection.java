package dev.tieout.engines.duckdb;

import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.FileVersion;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a DuckDB table is. Its names ignore letter case, and a schema's may be left out. */
record DuckDbIntrospection(@Nullable DuckDbFile readOnly) implements Introspection {

  private static final String UNIQUE_KEYS =
      """
      SELECT table_name, id, is_primary, generate_subscripts(names, 1), trim(unnest(names), '"')
      FROM (
        SELECT database_name, schema_name, table_name, constraint_name AS id,
          CAST(constraint_type = 'PRIMARY KEY' AS int) AS is_primary, constraint_column_names AS names
        FROM duckdb_constraints() WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE')
        UNION ALL
        SELECT database_name, schema_name, table_name, index_name, 0, TRY_CAST(expressions AS VARCHAR[])
        FROM duckdb_indexes() WHERE is_unique)
      WHERE schema_name = %s AND database_name = %s
      """;

  @Override
  public Optional<String> uniqueKeysQuery(String catalog, String schema) {
    return Optional.of(UNIQUE_KEYS.formatted(schema, catalog));
  }

  @Override
  public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
      throws SQLException {
    boolean inMemory = endpoint.address().equals(DuckDbProvider.DuckDb.MEMORY);
    List<String> parts = new ArrayList<>(table);
    if (parts.size() > 1 && parts.get(0).equalsIgnoreCase(session.connection().getCatalog())) {
      parts.remove(0);
    }
    if (parts.size() == 1) {
      parts.add(0, "main");
    }
    return new Whereabouts(
        inMemory ? endpoint.url().reveal() : FileVersion.identity(Path.of(endpoint.address())),
        String.join(".", parts).toLowerCase(Locale.ROOT));
  }

  @Override
  public @Nullable String version() {
    return readOnly == null ? null : readOnly.version();
  }
}
