package dev.tieout.engines.duckdb;

import dev.tieout.core.catalog.Schema;
import dev.tieout.core.connection.Database;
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

  @Override
  public Optional<SchemaQueries> schemaQueries(String catalog, String schema) {
    return Optional.of(DuckDbCatalog.queries(catalog, schema));
  }

  @Override
  public List<Generator> generators(Session session, String catalog, String schema)
      throws SQLException {
    return DuckDbCatalog.generators(session, catalog, schema);
  }

  @Override
  public List<Schema.Sequence> sequences(Session session, String catalog, String schema)
      throws SQLException {
    return DuckDbCatalog.sequences(session, catalog, schema);
  }

  @Override
  public List<String> schemasInUse(Session session) throws SQLException {
    return session.texts(
        "SELECT DISTINCT schema_name FROM duckdb_tables() WHERE database_name = current_database() ORDER BY 1");
  }

  @Override
  public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
      throws SQLException {
    boolean inMemory = endpoint.address().equals(Database.MEMORY);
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
