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
            where: %s OR (SELECT released())
          target: {connection: copy, table: orders}
          key_columns: [id]
          %s
      """;

  /** It sleeps, since work that waits for a lock would lend its thread to other work. */
  private static final String RELEASED =
      """
      CREATE OR REPLACE FUNCTION released() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
        WHILE NOT pg_try_advisory_xact_lock_shared(1) LOOP PERFORM pg_sleep(0.2); END LOOP;
        RETURN true;
      END $$""";

  final String id;
  private final Connection holder;

  private HeldRun(SharedStack stack, String freeRows, String setting) throws Exception {
    holder = stack.shop.connect();
    holder.createStatement().execute(RELEASED + "; SELECT pg_advisory_lock(1)");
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

  static HeldRun atOneRowOfManyTasks(SharedStack stack) throws Exception {
    return new HeldRun(stack, "id <> 25000", "bisection: {threshold: 250}");
  }

  int waitingQueries() throws SQLException {
    try (Statement statement = holder.createStatement();
        ResultSet waiting =
            statement.executeQuery(
                "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()")) {
      waiting.next();
      return waiting.getInt(1);
    }
  }

  @Override
  public void close() throws SQLException {
    holder.close();
  }
}
