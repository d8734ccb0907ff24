package dev.tieout.audit.store;

import static dev.tieout.audit.store.Statements.sql;
import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.runtime.Shutdown;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * Wakes those who wait for a change, in every audit service, when its transaction commits. All are
 * also woken every two seconds, so a lost signal costs only time.
 */
@Singleton
public final class Signals {

  @Inject DataSource database;
  @Inject ExecutorService threads;

  /** There may be work to dispatch or letters to relay. */
  public static final String WORK = "work";

  public static final String EVENTS = "events";

  private static final int LISTEN_MILLIS = 500;

  private final Map<String, CompletableFuture<Void>> waiting = new ConcurrentHashMap<>();
  private volatile boolean stopped;

  /** Raises a signal, which is one of the constants or the id of a run that ends. */
  public static void raise(String signal) {
    sql(Object.class, "select 1 from pg_notify('tieout', ?1)", signal).getSingleResult();
  }

  /** Ask before looking at the state, or a change in between is missed. */
  public CompletableFuture<Void> next(String signal) {
    return waiting.computeIfAbsent(signal, name -> new CompletableFuture<>()).copy();
  }

  /** Does the chore now and after each signal. Signals that come while it runs count as one. */
  @SuppressWarnings("FutureReturnValueIgnored") // The chain ends with the service.
  public void onEach(String signal, Runnable chore) {
    threads.execute(
        () -> {
          if (!stopped) {
            CompletableFuture<Void> woken = next(signal);
            try {
              chore.run();
            } finally {
              woken.thenRun(() -> onEach(signal, chore));
            }
          }
        });
  }

  @Scheduled(every = "2s")
  void wakeAll() {
    waiting.keySet().forEach(this::wake);
  }

  @Shutdown
  void stop() {
    stopped = true;
  }

  /** Lasts for as long as its connection does. */
  @Scheduled(every = "1s", concurrentExecution = SKIP)
  void listen() {
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("LISTEN tieout");
      PGConnection listener = connection.unwrap(PGConnection.class);
      while (!stopped) {
        for (PGNotification notification : listener.getNotifications(LISTEN_MILLIS)) {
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
