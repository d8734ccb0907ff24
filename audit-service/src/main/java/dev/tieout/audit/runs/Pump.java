package dev.tieout.audit.runs;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Signals;
import dev.tieout.backend.RunLog;
import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.Scheduled.ApplicationNotRunning;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;

/** Keeps work moving: looks for overdue work, issues waiting work and empties the outbox. */
@Singleton
class Pump {

  @Inject Signals signals;
  @Inject Deadlines deadlines;
  @Inject Dispatcher dispatcher;
  @Inject Outbox outbox;

  @Startup
  void start() {
    signals.onEach(
        Signals.WORK,
        () -> {
          RunLog.attempt("issue work", dispatcher::dispatch);
          RunLog.attempt("publish", this::relay);
        });
  }

  @Scheduled(
      every = "1s",
      concurrentExecution = SKIP,
      skipExecutionIf = ApplicationNotRunning.class)
  void sweep() {
    RunLog.attempt("look for overdue work", () -> deadlines.sweep(Instant.now()));
  }

  private void relay() {
    boolean more = true;
    while (more) {
      more = outbox.relay();
    }
  }
}
