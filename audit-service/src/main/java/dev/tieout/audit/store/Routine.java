package dev.tieout.audit.store;

import dev.tieout.backend.RunLog;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Shutdown;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;

/** Does chores for as long as the service runs, each on a thread of its own. */
@Singleton
public final class Routine {
  private final Signals signals;
  private volatile boolean stopped;

  Routine(Signals signals) {
    this.signals = signals;
  }

  /** Does the chore at each signal, and so at least every two seconds. */
  public void repeat(String what, String signal, Runnable chore) {
    Runnable loop =
        () -> {
          while (!stopped) {
            CompletableFuture<Void> woken = signals.next(signal);
            attempt(what, chore);
            woken.join();
          }
        };
    Thread thread = new Thread(loop, signal);
    thread.setDaemon(true);
    thread.start();
  }

  /** Logs a failure, since the chore will come round again. */
  public void attempt(String what, Runnable chore) {
    try {
      chore.run();
    } catch (RuntimeException e) {
      if (!stopped) {
        Log.warnf("cannot %s yet: %s", what, RunLog.withoutData(e));
      }
    }
  }

  @Shutdown
  void stop() {
    stopped = true;
  }
}
