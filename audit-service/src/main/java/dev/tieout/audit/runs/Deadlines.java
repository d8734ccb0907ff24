package dev.tieout.audit.runs;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.hql;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.core.drill.Drill;
import dev.tieout.core.messages.Message;
import dev.tieout.core.messages.WorkId;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.logging.Log;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.hibernate.LockMode;

/** Issues work again that has fallen silent, and gives up after a few times. */
@Singleton
class Deadlines {

  private final Counter reissues;
  private final Duration silence;
  private final Duration queueTime;
  private final int mostIssues;

  Deadlines(
      MeterRegistry metrics,
      @ConfigProperty(name = "tieout.deadline.silence") Duration silence,
      @ConfigProperty(name = "tieout.deadline.queue") Duration queueTime,
      @ConfigProperty(name = "tieout.deadline.issues") int mostIssues) {

    this.reissues = metrics.counter("tieout.reissues");
    this.silence = silence;
    this.queueTime = queueTime;
    this.mostIssues = mostIssues;
  }

  /** Kafka keeps work until a process claims it, so this deadline can be long. */
  Instant forQueued() {
    return Instant.now().plus(queueTime);
  }

  Instant forHeld() {
    return Instant.now().plus(silence);
  }

  /** Moves the work's deadline, or tells its holder that it is no longer wanted. */
  void heard(Message.Heartbeat heartbeat) {
    WorkId id = heartbeat.work();
    int held =
        change(
            """
            update work set deadline = ?1, overdue = false, holder = ?3, rows_read = ?4, waiting = cast(?5 as text[])
            where id = ?2 and state = 'ISSUED' and coalesce(holder, ?3) = ?3""",
            forHeld(),
            id.toString(),
            heartbeat.holder(),
            heartbeat.rowsRead(),
            heartbeat.waiting().toArray(String[]::new));
    if (held == 0) {
      // Its queries would run in a slot that has gone to other work.
      Outbox.add(
          OpenReconciliation.count("id", id.comparison()) == 0
              ? new Message.Stop(id)
              : new Message.Dismissed(id, heartbeat.holder()));
    }
  }

  /** Sends an {@link Message.Overdue} after whatever else may be on its way about late work. */
  @Transactional
  void sweep(Instant now) {
    List<Assignment> late =
        hql(
                Assignment.class,
                "from Assignment w where w.deadline < ?1 and " + Assignment.IS_ISSUED,
                now)
            .setHibernateLockMode(LockMode.UPGRADE_SKIPLOCKED)
            .list();
    for (Assignment work : late) {
      work.markOverdue(forQueued());
      OpenReconciliation open = OpenReconciliation.findById(work.reconciliationId);
      Outbox.add(new Message.Overdue(work.idIn(open), work.issues));
    }
  }

  /** The same issue, for another process to take. */
  void released(OpenReconciliation open, Assignment work, String holder) {
    if (work.state == Assignment.State.ISSUED
        && holder.equals(requireNonNullElse(work.holder, holder))) {
      work.issues--;
      work.issue(work.lane, forQueued());
      Outbox.add(work.request(open));
    }
  }

  void expire(Drill drill, OpenReconciliation open, Assignment work, int issue) {
    if (work.overdue
        && work.issues == issue
        && drill.timedOut(work.idIn(open).path(), issue, mostIssues)) {
      work.issue(work.lane, forQueued());
      Outbox.add(work.request(open));
      reissues.increment();
      Log.warnf("%s fell silent and is issued again", work.id);
    }
  }
}
