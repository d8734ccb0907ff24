package dev.tieout.testservers;

import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.Server;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A throwaway server on a free port, which is live once it answers a query. */
abstract class JdbcServer implements Server {
  private final int port = Loopback.freePort();

  abstract TestDatabase firstDatabase();

  /** A query that fails until the server can do any work. */
  String firstQuery() {
    return "SELECT 1";
  }

  int port() {
    return port;
  }

  @Override
  public boolean isLive() {
    try (Connection connection = firstDatabase().connect();
        Statement statement = connection.createStatement()) {
      return statement.executeQuery(firstQuery()).next();
    } catch (SQLException notYet) {
      return false;
    }
  }

  @Override
  public void askToStop(Process process) {
    process.destroyForcibly();
  }
}
