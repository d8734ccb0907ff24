package dev.tieout.audit.runs;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Routine;
import dev.tieout.audit.store.Signals;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Instant;

/** Keeps work moving: looks for overdue work, issues waiting work and empties the outbox. */
@Singleton
class Pump {
  private final Routine routine;
  private final Deadlines deadlines;
  private final Dispatcher dispatcher;
  private final Outbox outbox;
  private Instant nextSweep = Instant.EPOCH;

  Pump(Routine routine, Deadlines deadlines, Dispatcher dispatcher, Outbox outbox) {
    this.routine = routine;
    this.deadlines = deadlines;
    this.dispatcher = dispatcher;
    this.outbox = outbox;
  }

  @Startup
  void start() {
    routine.repeat("publish", Signals.WORK, this::pump);
  }

  private void pump() {
    routine.attempt("look for overdue work", this::sweep);
    routine.attempt("issue work", dispatcher::dispatch);
    relay();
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
}
