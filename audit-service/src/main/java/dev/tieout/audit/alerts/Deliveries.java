package dev.tieout.audit.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.audit.outbox.Outbox;
import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Signals;
import dev.tieout.backend.RunLog;
import dev.tieout.core.messages.Message;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.logging.Log;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Has a planner, which holds the URLs, post each alert until its receiver takes it. A receiver gets
 * its alerts in order, so that a recovery never overtakes the mismatch, and holds up no other.
 */
@Singleton
class Deliveries {
  private static final String SIGNAL = "alerts";
  private static final Duration PATIENCE = Duration.ofDays(1);

  private final Signals signals;
  private final Counter dropped;

  Deliveries(Signals signals, MeterRegistry metrics) {
    this.signals = signals;
    this.dropped = metrics.counter("tieout.alerts.dropped");
    Gauge.builder("tieout.alerts.pending", this::size).register(metrics);
  }

  /** The alert goes if, and only if, this transaction commits. */
  static void add(String receiver, String subject, String body) {
    new PendingAlert(receiver, subject, body).persist();
    Signals.raise(SIGNAL);
  }

  @Startup
  void start() {
    signals.onEach(SIGNAL, () -> RunLog.attempt("issue alerts", () -> issueDue(Instant.now())));
  }

  @Transactional
  void issueDue(Instant now) {
    Lock.ALERTS.take();
    List<PendingAlert> due =
        PendingAlert.list(
            """
            from PendingAlert a where a.dueAt <= ?1
            and a.id in (select min(b.id) from PendingAlert b group by b.receiver)""",
            now);
    due.forEach(alert -> Outbox.add(alert.tryAt(now)));
  }

  void defer(@Observes Message.AlertDeferred answer) {
    defer(answer, Instant.now());
  }

  /** Only tries that were made count against an alert, so it outlasts any wait for a planner. */
  @Transactional
  void defer(Message.AlertDeferred answer, Instant now) {
    Lock.ALERTS.take();
    for (PendingAlert alert :
        PendingAlert.<PendingAlert>list(
            "receiver = ?1 and subject = ?2", answer.receiver(), answer.subject())) {
      alert.failingSince = requireNonNullElse(alert.failingSince, now);
      alert.dueAt = ObjectUtils.max(alert.dueAt, now.plus(answer.pause()));
      if (now.isAfter(alert.failingSince.plus(PATIENCE))) {
        alert.delete();
        drop(alert.subject, "its receiver did not take it within a day");
        Signals.raise(SIGNAL);
      }
    }
  }

  @Transactional
  void settle(@Observes Message.AlertSettled answer) {
    Lock.ALERTS.take();
    long settled =
        PendingAlert.delete("receiver = ?1 and subject = ?2", answer.receiver(), answer.subject());
    if (settled > 0 && !answer.accepted()) {
      drop(answer.subject(), "its receiver refused it");
    }
    Signals.raise(SIGNAL);
  }

  @Transactional
  long size() {
    return PendingAlert.count();
  }

  private void drop(String subject, String reason) {
    dropped.increment();
    Log.errorf("dropped the alert %s: %s", subject, reason);
  }
}
