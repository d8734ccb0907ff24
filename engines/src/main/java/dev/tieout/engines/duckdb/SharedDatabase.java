package dev.tieout.engines.duckdb;

import dev.tieout.engines.spi.Sessions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of one open database. Another version of its files is opened beside it: the driver's
 * own cache would hand out the old one under its path for as long as any session lives.
 */
final class SharedDatabase {
  private final List<Connection> sessions = new ArrayList<>();
  private String openVersion = "";

  /** Dials only for the first session of a database. */
  synchronized Connection connect(String version, Sessions.Dial dial) throws SQLException {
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
    sessions.removeIf(SharedDatabase::isClosed);
    sessions.add(session);
    return session;
  }

  synchronized boolean isCurrent(Connection session, String version) {
    return sessions.contains(session) && version.equals(openVersion);
  }

  /** The next session opens a database of its own. */
  synchronized void forget() {
    sessions.clear();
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
