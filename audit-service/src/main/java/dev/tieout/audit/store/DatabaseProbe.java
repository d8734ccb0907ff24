package dev.tieout.audit.store;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Tells an outage, which passes, from an error that will come again. */
@Singleton
public class DatabaseProbe {
  private static final int TIMEOUT_SECONDS = 5;

  @Inject DataSource database;

  public boolean isReachable() {
    try (Connection connection = database.getConnection()) {
      return connection.isValid(TIMEOUT_SECONDS);
    } catch (SQLException e) {
      return false;
    }
  }
}
