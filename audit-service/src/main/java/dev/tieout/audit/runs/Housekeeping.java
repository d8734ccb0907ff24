package dev.tieout.audit.runs;

import static dev.tieout.audit.store.Statements.change;
import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tieout.audit.events.Event;
import dev.tieout.backend.RunLog;
import dev.tieout.core.execution.Resumption;
import dev.tieout.core.messages.SkippedFiring;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.Scheduled.ApplicationNotRunning;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Removes what is only kept for a while. The ledger and the runs are kept for good. */
@Singleton
public class Housekeeping {
  @ConfigProperty(name = "tieout.events.kept-for")
  Duration eventsKeptFor;

  @Scheduled(
      every = "10m",
      delayed = "1m",
      concurrentExecution = SKIP,
      skipExecutionIf = ApplicationNotRunning.class)
  void tidy() {
    RunLog.attempt("remove old events and working state", () -> tidy(Instant.now()));
  }

  @Transactional
  public void tidy(Instant now) {
    Event.expire(now.minus(eventsKeptFor));
    StoppedWork.expire(now.minus(Resumption.KEPT_FOR));
    change(
        "delete from skip s where id < (select id from skip where suite = s.suite order by id desc offset ?1 limit 1)",
        SkippedFiring.SHOWN - 1);
  }
}
