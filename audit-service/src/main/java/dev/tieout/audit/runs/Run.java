package dev.tieout.audit.runs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** An accepted run. Its counts cover the reconciliations that have ended. */
@Entity
class Run extends PanacheEntityBase {
  @Id String id;

  @Column(insertable = false, updatable = false)
  long number;

  String suite;
  String submittedBy;
  @Nullable String idempotencyKey;
  String requestDigest;

  @Enumerated(EnumType.STRING)
  Status status;

  Instant startedAt;
  @Nullable Instant finishedAt;
  int reconciliations;
  int reconciliationsDone;
  int comparedInPart;

  @Enumerated(EnumType.STRING)
  Status worst;

  @Nullable String parentId;

  @Enumerated(EnumType.STRING)
  Parent.@Nullable Relation relation;

  boolean ofDrill;
  boolean whole;
  boolean drill;
  String annotations;
  long tasks;
  long rowsCompared;
  long differences;

  Run() {}

  Run(RunRequest request) {
    id = UUID.randomUUID().toString();
    suite = request.suite();
    submittedBy = request.submittedBy();
    idempotencyKey = request.idempotencyKey();
    requestDigest = request.digest();
    status = Status.RUNNING;
    startedAt = now();
    reconciliations = request.reconciliations().size();
    worst = Status.PASSED;
    whole = request.whole();
    drill = request.drill();
    annotations = Json.write(request.sharedAnnotations());
    if (request.parent() != null) {
      parentId = request.parent().runId();
      relation = request.parent().relation();
      ofDrill = request.parent().ofDrill();
    }
  }

  /** No finer than PostgreSQL keeps it. */
  static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  /** Counts in a reconciliation that has ended. The last one ends the run. */
  void add(OpenReconciliation ended, ReconciliationReport report, Instant time) {
    reconciliationsDone++;
    worst = worst.worst(report.status());
    comparedInPart += report.comparedInPart() ? 1 : 0;
    tasks += ended.tasksDone;
    rowsCompared += ended.rowsCompared;
    differences += ended.differences;
    if (reconciliationsDone == reconciliations) {
      status = worst;
      finishedAt = time;
    }
  }

  RunState state() {
    return new RunState(
        id,
        suite,
        status,
        comparedInPart,
        submittedBy,
        startedAt,
        finishedAt,
        parent(),
        Uncheck.get(
            () ->
                Json.MAPPER.readValue(
                    annotations, new TypeReference<Map<String, List<String>>>() {})));
  }

  @Nullable Parent parent() {
    return parentId == null ? null : new Parent(parentId, requireNonNull(relation), ofDrill);
  }
}
