package dev.tieout.engines.duckdb;

import dev.tieout.engines.spi.FileVersion;
import dev.tieout.engines.spi.Sessions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A database file that is only read. Its sessions share one open database, and a file that was
 * replaced is opened beside it: the driver's own cache would hand out the old one under its path
 * for as long as any session lives.
 */
final class DuckDbFile {
  private final Path path;
  private final List<Connection> sessions = new ArrayList<>();
  private String openVersion = "";

  DuckDbFile(Path path) {
    this.path = path;
  }

  String version() {
    return FileVersion.of(List.of(path, Path.of(path + ".wal")));
  }

  synchronized Connection connect(Sessions.Dial dial) throws SQLException {
    String version = version();
    if (!version.equals(openVersion)) {
      sessions.clear();
      openVersion = version;
    }
    Connection session = null;
    while (session == null && !sessions.isEmpty()) {
      session = duplicate(sessions.get(0));
      if (session == null) {
        sessions.remove(0);
      }
    }
    if (session == null) {
      session =
          dial.with(
              Map.of(
                  "jdbc_instance_cache", "false", "temp_directory", DuckDbProvider.spillFolder()));
    }
    sessions.removeIf(DuckDbFile::isClosed);
    sessions.add(session);
    return session;
  }

  synchronized boolean isCurrent(Connection session) {
    return sessions.contains(session) && version().equals(openVersion);
  }

  /** Null if the session has been closed. The driver is loaded apart, so its class is not named. */
  private static @Nullable Connection duplicate(Connection session) throws SQLException {
    try {
      return (Connection) session.getClass().getMethod("duplicate").invoke(session);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof SQLException) {
        return null;
      }
      throw new SQLException("this DuckDB driver cannot share a database between sessions", e);
    }
  }

  private static boolean isClosed(Connection session) {
    try {
      return session.isClosed();
    } catch (SQLException e) {
      return true;
    }
  }
}
