package dev.tieout.audit.store;

import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Tells an outage, which passes, from an error that will come again. */
@Singleton
public final class DatabaseProbe {
  private static final int TIMEOUT_SECONDS = 5;

  private final DataSource database;

  DatabaseProbe(DataSource database) {
    this.database = database;
  }

  public boolean isReachable() {
    try (Connection connection = database.getConnection()) {
      return connection.isValid(TIMEOUT_SECONDS);
    } catch (SQLException e) {
      return false;
    }
  }
}
