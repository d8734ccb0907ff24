package dev.tieout.audit.runs;

import dev.tieout.audit.outbox.Outbox;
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
import org.hibernate.Session;

/** Issues work again that has fallen silent, and gives up after a few times. */
@Singleton
class Deadlines {
  private final Session session;
  private final Verdicts verdicts;
  private final Counter reissues;
  private final Duration silence;
  private final Duration queueTime;
  private final int mostIssues;

  Deadlines(
      Session session,
      Verdicts verdicts,
      MeterRegistry metrics,
      @ConfigProperty(name = "tieout.deadline.silence") Duration silence,
      @ConfigProperty(name = "tieout.deadline.queue") Duration queueTime,
      @ConfigProperty(name = "tieout.deadline.issues") int mostIssues) {
    this.session = session;
    this.verdicts = verdicts;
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
  void heard(WorkId id) {
    int known =
        Work.update(
            "update Work w set deadline = ?1, overdue = false where id = ?2 and " + Work.IS_ISSUED,
            forHeld(),
            id.toString());
    if (known == 0 && Comparison.count("id", id.comparison()) == 0) {
      Outbox.add(new Message.Stop(id));
    }
  }

  /** Sends an {@link Message.Overdue} after whatever else may be on its way about late work. */
  @Transactional
  void sweep(Instant now) {
    List<Work> late =
        session
            .createSelectionQuery(
                "from Work w where w.deadline < ?1 and " + Work.IS_ISSUED, Work.class)
            .setParameter(1, now)
            .setHibernateLockMode(LockMode.UPGRADE_SKIPLOCKED)
            .list();
    for (Work work : late) {
      work.markOverdue(forQueued());
      Comparison comparison = Comparison.findById(work.comparisonId);
      Outbox.add(new Message.Overdue(work.idIn(comparison), work.issues));
    }
  }

  void expire(Comparison comparison, Work work, int issue) {
    if (!work.overdue || work.issues != issue) {
      return;
    }
    if (issue < mostIssues) {
      work.issue(work.lane, forQueued());
      Outbox.add(work.request(comparison));
      reissues.increment();
      Log.warnf("%s fell silent and is issued again", work.id);
      return;
    }
    String silent =
        work.isPlanning()
            ? "no planner answered"
            : "no worker answered for " + comparison.plan().describe(work.task());
    verdicts.fail(comparison, silent + ", which was asked " + issue + " times");
  }
}
