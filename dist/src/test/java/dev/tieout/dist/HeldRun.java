package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A run over the orders that cannot end until this is closed: reading a row needs our lock. */
final class HeldRun implements AutoCloseable {
  private static final String SUITE =
      """
      name: held
      reconciliations:
        orders:
          source:
            connection: shop
            table: orders
            where: %s OR (SELECT true FROM pg_advisory_xact_lock_shared(1))
          target: {connection: copy, table: orders}
          key_columns: [id]
          %s
      """;

  final String id;
  private final Connection holder;

  private HeldRun(SharedStack stack, String freeRows, String setting) throws Exception {
    holder = stack.shop.connect();
    holder.createStatement().execute("SELECT pg_advisory_lock(1)");
    id = stack.api.submit(SUITE.formatted(freeRows, setting));
    eventually("a query reached the held row", () -> waitingQueries() > 0);
  }

  static HeldRun atOneRow(SharedStack stack) throws Exception {
    return new HeldRun(stack, "id <> 25000", "");
  }

  /** More tasks are held than may be out at once. The rows that the planner samples are free. */
  static HeldRun atManyTasks(SharedStack stack) throws Exception {
    return new HeldRun(stack, "id NOT BETWEEN 15000 AND 49000", "bisection: {threshold: 250}");
  }

  int waitingQueries() throws SQLException {
    try (Statement statement = holder.createStatement();
        ResultSet waiting =
            statement.executeQuery(
                "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")) {
      waiting.next();
      return waiting.getInt(1);
    }
  }

  @Override
  public void close() throws SQLException {
    holder.close();
  }
}
