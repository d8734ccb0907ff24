package dev.tieout.audit.runs;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Signals;
import dev.tieout.backend.RunLog;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** Keeps work moving: looks for overdue work, issues waiting work and empties the outbox. */
@Singleton
class Pump {
  private final Signals signals;
  private final Deadlines deadlines;
  private final Dispatcher dispatcher;
  private final Outbox outbox;
  private volatile boolean stopped;
  private Instant nextSweep = Instant.EPOCH;

  Pump(Signals signals, Deadlines deadlines, Dispatcher dispatcher, Outbox outbox) {
    this.signals = signals;
    this.deadlines = deadlines;
    this.dispatcher = dispatcher;
    this.outbox = outbox;
  }

  @Startup
  void start() {
    Thread thread = new Thread(this::run, "pump");
    thread.setDaemon(true);
    thread.start();
  }

  @Shutdown
  void stop() {
    stopped = true;
  }

  private void run() {
    while (!stopped) {
      CompletableFuture<Void> signal = signals.next(Signals.WORK);
      attempt("look for overdue work", this::sweep);
      attempt("issue work", dispatcher::dispatch);
      attempt("publish", this::relay);
      signal.join();
    }
  }

  private void sweep() {
    Instant now = Instant.now();
    if (now.isAfter(nextSweep)) {
      nextSweep = now.plusSeconds(1);
      deadlines.sweep(now);
    }
  }

  private void relay() {
    boolean more = true;
    while (more) {
      more = outbox.relay();
    }
  }

  private void attempt(String what, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      if (!stopped) {
        Log.warnf("cannot %s yet: %s", what, RunLog.withoutData(e));
      }
    }
  }
}
