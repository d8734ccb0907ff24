package dev.tieout.audit.suites;

import dev.tieout.core.messages.SkippedFiring;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.quarkus.panache.common.Sort;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The record of a firing that started no run. */
@Entity
class Skip extends PanacheEntityBase {
  private static final int LISTED = 10;

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  String suite;
  Instant dueAt;

  @Enumerated(EnumType.STRING)
  SkippedFiring.Cause cause;

  String reason;
  @Nullable String runId;

  Skip() {}

  Skip(SkippedFiring firing) {
    suite = firing.suite();
    dueAt = firing.dueAt();
    cause = firing.cause();
    reason = firing.reason();
    runId = firing.runId();
  }

  static List<SkippedFiring> latestOf(String suite) {
    List<Skip> found = find("suite", Sort.descending("id"), suite).page(0, LISTED).list();
    return found.stream()
        .map(skip -> new SkippedFiring(suite, skip.dueAt, skip.cause, skip.reason, skip.runId))
        .toList();
  }
}
