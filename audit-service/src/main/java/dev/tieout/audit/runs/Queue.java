package dev.tieout.audit.runs;

import dev.tieout.core.limiter.Limiter;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Instant;

/** Where one run's work on one pair of connections waits for its turn. */
@Entity
class Queue extends PanacheEntityBase {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  String runId;
  String source;
  String target;
  Instant servedAt;

  Queue() {}

  Queue(String runId, String source, String target, Instant servedAt) {
    this.runId = runId;
    this.source = source;
    this.target = target;
    this.servedAt = servedAt;
  }

  Limiter.Claim claim() {
    return new Limiter.Claim(runId, source, target);
  }
}
