package dev.tieout.dist;

import static dev.tieout.dist.Eventually.eventually;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A run over the orders that cannot end until this is closed: reading one row needs our lock. */
final class HeldRun implements AutoCloseable {
  private static final String SUITE =
      """
      name: held
      reconciliations:
        orders:
          source:
            connection: shop
            table: orders
            where: id <> 25000 OR (SELECT true FROM pg_advisory_xact_lock_shared(1))
          target: {connection: copy, table: orders}
          key_columns: [id]
      """;

  final String id;
  private final Connection holder;

  HeldRun(SharedStack stack) throws Exception {
    holder = stack.shop.connect();
    holder.createStatement().execute("SELECT pg_advisory_lock(1)");
    id = stack.api.submit(SUITE);
    eventually("a query reached the held row", this::hasWaitingQuery);
  }

  boolean hasWaitingQuery() throws SQLException {
    try (Statement statement = holder.createStatement();
        ResultSet waiting =
            statement.executeQuery(
                "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")) {
      return waiting.next();
    }
  }

  @Override
  public void close() throws SQLException {
    holder.close();
  }
}
