package dev.tieout.engines.duckdb;

import dev.tieout.engines.spi.FileVersion;
import dev.tieout.engines.spi.Sessions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A database file that is only read. */
record DuckDbFile(Path path, SharedDatabase database) {
  String version() {
    return FileVersion.of(List.of(path, Path.of(path + ".wal")));
  }

  Connection connect(Sessions.Dial dial) throws SQLException {
    return database.connect(version(), dial);
  }

  boolean isCurrent(Connection session) {
    return database.isCurrent(session, version());
  }
}
