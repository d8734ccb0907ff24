package dev.tieout.audit.runs;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Signals;
import dev.tieout.backend.RunLog;
import dev.tieout.core.messages.Letter;
import dev.tieout.core.messages.Message;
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
  @Inject Assembler assembler;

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
      Outbox.Relayed relayed = outbox.relay();
      relayed.refused().forEach(this::failWork);
      more = relayed.more();
    }
  }

  /** Work that cannot be asked for, or asked after, would only wait. Other letters come again. */
  private void failWork(Outbox.Refused refused) {
    if (Letter.open(refused.letter().body()) instanceof Message.AboutWork about) {
      assembler.accept(new Message.PlanFailed(about.work(), refused.reason()));
    }
  }
}
