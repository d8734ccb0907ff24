package dev.tieout.engines.duckdb;

import dev.tieout.core.connection.Database;
import dev.tieout.engines.sql.Endpoint;
import dev.tieout.engines.sql.FileVersion;
import dev.tieout.engines.sql.Inspection;
import dev.tieout.engines.sql.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a DuckDB table is. Its names ignore letter case, and a schema's may be left out. */
record DuckDbInspection(@Nullable DuckDbFile readOnly) implements Inspection {

  @Override
  public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
      throws SQLException {
    boolean inMemory = endpoint.address().equals(Database.DuckDb.MEMORY);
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
