package dev.tieout.audit.alerts;

import dev.tieout.core.messages.Message;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An alert that its receiver is not yet known to have. */
@Entity
class PendingAlert extends PanacheEntityBase {
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
  private static final int MOST_DOUBLINGS = 10;

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  String receiver;
  String subject;
  String body;
  int tries;

  /** When a planner first said that the receiver did not take it. */
  @Nullable Instant failingSince;

  Instant dueAt;

  PendingAlert() {}

  PendingAlert(String receiver, String subject, String body) {
    this.receiver = receiver;
    this.subject = subject;
    this.body = body;

    dueAt = Instant.EPOCH;
  }

  /** Counts one more try, and doubles the pause before the next. */
  Message.AlertRequest tryAt(Instant now) {
    tries++;
    long seconds = 1L << Math.min(tries, MOST_DOUBLINGS);
    dueAt = now.plusSeconds(Math.min(seconds, LONGEST_PAUSE.toSeconds()));
    return new Message.AlertRequest(receiver, subject, body);
  }
}
