package dev.tieout.audit.suites;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.hql;
import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.audit.alerts.Alerts;
import dev.tieout.audit.events.Announcements;
import dev.tieout.audit.runs.RunReports;
import dev.tieout.audit.runs.Submissions;
import dev.tieout.audit.store.Lock;
import dev.tieout.backend.RunLog;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RunChoices;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.SkippedFiring;
import dev.tieout.core.messages.SkippedFiring.Cause;
import dev.tieout.core.messages.StoredRunRequest;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.Timetable;
import dev.tieout.report.Words;
import io.quarkus.logging.Log;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.Scheduled.ApplicationNotRunning;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * Starts the runs that schedules ask for. A firing's run and the move to the next firing are one
 * transaction, so neither a second audit service nor a restart can repeat or lose it.
 */
@Singleton
class Firings {
  private static final String SUBMITTER = "schedule";

  @Inject Shelf shelf;
  @Inject Submissions submissions;
  @Inject RunReports runs;
  @Inject Alerts alerts;

  @Scheduled(
      every = "2s",
      concurrentExecution = SKIP,
      skipExecutionIf = ApplicationNotRunning.class)
  void look() {
    RunLog.attempt("look at the schedules", () -> fireDue(Instant.now()));
  }

  void fireDue(Instant now) {
    for (String name : due(now)) {
      RunLog.attempt("fire the schedule of " + name, () -> fire(name, now));
    }
  }

  @Transactional
  List<String> due(Instant now) {
    return hql(
            String.class,
            "select name from KeptSuite where nextFiring <= ?1 order by nextFiring",
            now)
        .list();
  }

  @Transactional
  void fire(String name, Instant now) {
    Lock.SUITES.take();
    KeptSuite suite = KeptSuite.findById(name);
    Instant dueAt = suite == null ? null : suite.nextFiring;
    if (suite == null || dueAt == null || dueAt.isAfter(now)) {
      return;
    }
    Timetable timetable = suite.timetable();
    suite.nextFiring = timetable.after(now);
    if (!timetable.after(dueAt).isAfter(now)) {
      Instant back = now.truncatedTo(ChronoUnit.MINUTES);
      String reason =
          "no audit service ran from then until %s; one firing now stands in for all that were missed"
              .formatted(back);
      skip(new SkippedFiring(name, dueAt, Cause.MISSED, reason, null));
      dueAt = back;
    }
    try {
      StoredRunRequest request = new StoredRunRequest(name, RunChoices.NONE, true, SUBMITTER, null);
      // A firing that starts late still checks its own day.
      startUnlessRunning(shelf.expand(request, dueAt), dueAt);
    } catch (RuntimeException e) {
      // If the database is the cause, this fails too, and the firing is still due.
      skip(new SkippedFiring(name, dueAt, Cause.REFUSED, reasonOf(e), null));
    }
  }

  private void startUnlessRunning(RunRequest request, Instant dueAt) {
    Lock.RECORD.take();
    RunState run = runs.wholeRunOf(request.suite()).orElse(null);
    if (run == null) {
      submissions.submit(request);
      return;
    }
    String reason =
        "the run that started at %s is still going"
            .formatted(run.startedAt().truncatedTo(ChronoUnit.SECONDS));
    skip(new SkippedFiring(request.suite(), dueAt, Cause.STILL_RUNNING, reason, run.runId()));
  }

  private void skip(SkippedFiring firing) {
    Lock.RECORD.take();
    change(
        "insert into skip (suite, due_at, cause, reason, run_id) values (?1, ?2, ?3, ?4, nullif(?5, ''))",
        firing.suite(),
        firing.dueAt(),
        firing.cause().name(),
        firing.reason(),
        requireNonNullElse(firing.runId(), ""));
    Announcements.firingSkipped(firing);
    alerts.firingSkipped(firing);
    Log.warnf(
        "%s started no run at %s: %s", firing.suite(), firing.dueAt(), firing.cause().label());
  }

  private static String reasonOf(RuntimeException thrown) {
    if (thrown instanceof SuiteRefusedException refused) {
      int others = refused.problems().size() - 1;
      return refused.problems().get(0)
          + (others == 0 ? "" : " (and " + Words.count(others, "more problem") + ")");
    }
    return thrown instanceof Refusal
        ? String.valueOf(thrown.getMessage())
        : "internal error: " + RunLog.withoutData(thrown);
  }
}
