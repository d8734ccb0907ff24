package dev.tieout.engines;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** What the tests of pace and locks share. */
final class Production {
  private Production() {}

  /** A connection to the database, with further keys of YAML. */
  static Connection connection(TestDatabase at, String keys) {
    return Blocks.connection(
        "%s: {host: %s, port: %d, database: %s, username: %s, password: '%s', allow_insecure: true}, %s"
            .formatted(
                at.jdbcUrl().contains("postgres") ? "postgres" : "mariadb",
                at.host(),
                at.port(),
                at.name(),
                at.user(),
                at.password(),
                keys));
  }

  static TestDatabase database(Engine engine) {
    return (engine == Engine.POSTGRES ? TestServers.postgres() : TestServers.mariaDb())
        .createDatabase();
  }

  /**
   * A rig whose source is a table {@code t} in the database, and whose target has the same one row.
   */
  static Rig oneRow(TestDatabase source, String keys) {
    return new Rig(connection(source, keys), Connection.to(Engine.DUCKDB.createDatabase()))
        .target("id int", "1");
  }

  static CompletableFuture<ReconciliationReport> start(Rig rig, String... lines) {
    return inBackground(() -> rig.reconcile(lines));
  }

  static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(50);
    }
  }
}
