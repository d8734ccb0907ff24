package dev.tieout.audit.store;

import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * Wakes those who wait for a change, in every audit service, when its transaction commits. All are
 * also woken every two seconds, so a lost signal costs only time.
 */
@Singleton
public final class Signals {
  /** There may be work to dispatch or letters to relay. */
  public static final String WORK = "work";

  public static final String EVENTS = "events";

  private static final int TICK_MILLIS = 2000;

  private final Map<String, CompletableFuture<Void>> waiting = new ConcurrentHashMap<>();
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
  private final DataSource database;

  Signals(DataSource database) {
    this.database = database;
  }

  /** Raises a signal, which is one of the constants or the id of a run that ends. */
  public static void raise(String signal) {
    Panache.getEntityManager()
        .createNativeQuery("select 1 from pg_notify('tieout', ?1)")
        .setParameter(1, signal)
        .getSingleResult();
  }

  /** Ask before looking at the state, or a change in between is missed. */
  public CompletableFuture<Void> next(String signal) {
    return waiting.computeIfAbsent(signal, name -> new CompletableFuture<>()).copy();
  }

  @Startup
  void start() {
    repeat(this::listen, TICK_MILLIS / 4);
    repeat(() -> waiting.keySet().forEach(this::wake), TICK_MILLIS);
  }

  @Shutdown
  void stop() {
    threads.shutdownNow();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the executor.
  private void repeat(Runnable action, int pauseMillis) {
    threads.scheduleWithFixedDelay(action, 0, pauseMillis, TimeUnit.MILLISECONDS);
  }

  private void listen() {
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("LISTEN tieout");
      PGConnection listener = connection.unwrap(PGConnection.class);
      while (!threads.isShutdown()) {
        for (PGNotification notification : listener.getNotifications(TICK_MILLIS)) {
          wake(notification.getParameter());
        }
      }
    } catch (SQLException | RuntimeException ignored) {
      // The database is away. Those who need it say so, and this is called again.
    }
  }

  private void wake(String signal) {
    CompletableFuture<Void> waiters = waiting.remove(signal);
    if (waiters != null) {
      waiters.complete(null);
    }
  }
}
