package dev.tieout.audit.runs;

import dev.tieout.core.limiter.Limiter;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.List;

/** Where one run's work on one set of connections waits for its turn. */
@Entity
class Queue extends PanacheEntityBase {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  String runId;
  String[] connections;
  Instant servedAt;

  Queue() {}

  Queue(Limiter.Claim claim, Instant servedAt) {
    this.runId = claim.run();
    this.connections = claim.connections().toArray(String[]::new);
    this.servedAt = servedAt;
  }

  Limiter.Claim claim() {
    return new Limiter.Claim(runId, List.of(connections));
  }
}
