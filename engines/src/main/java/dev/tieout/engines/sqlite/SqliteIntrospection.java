package dev.tieout.engines.sqlite;

import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.FileVersion;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What SQLite says of its file. */
final class SqliteIntrospection implements Introspection {

  /** It has no generator that can fall behind: a row id is one more than the highest. */
  @Override
  public Optional<SchemaQueries> schemaQueries(String catalog, String schema) {
    return Optional.of(SqliteCatalog.queries());
  }

  @Override
  public boolean isOnlySchema(String name) {
    return name.equalsIgnoreCase("main");
  }

  @Override
  public Whereabouts locate(Session session, Endpoint endpoint, List<String> table)
      throws SQLException {
    String file = session.firstRow("SELECT file FROM pragma_database_list WHERE seq = 0").get(0);
    String name = table.isEmpty() ? "" : table.get(table.size() - 1);
    return new Whereabouts(
        FileVersion.identity(Path.of(String.valueOf(file))), name.toLowerCase(Locale.ROOT));
  }
}
