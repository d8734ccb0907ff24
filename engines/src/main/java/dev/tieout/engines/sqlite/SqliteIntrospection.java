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
  /** A virtual table has no root page, and cannot be asked without its module. */
  private static final String UNIQUE_KEYS =
      """
      WITH t AS (SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0)
      SELECT t.name, '', 1, c.pk, c.name FROM t, pragma_table_info(t.name) c WHERE c.pk > 0
      UNION ALL SELECT t.name, i.name, 0, c.seqno, c.name
      FROM t, pragma_index_list(t.name) i, pragma_index_info(i.name) c
      WHERE i."unique" AND NOT i.partial
      """;

  @Override
  public Optional<String> uniqueKeysQuery(String catalog, String schema) {
    return Optional.of(UNIQUE_KEYS);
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
