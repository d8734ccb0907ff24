package dev.tieout.audit.runs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.edition.Edition;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/**
 * One reconciliation of a run, until it ends. Whoever changes its tree locks this row first. Its
 * counts are why a result costs the same however large the tree is.
 */
@Entity
@Table(name = "comparison")
@DynamicUpdate
class OpenReconciliation extends PanacheEntityBase {
  @Id String id;
  String runId;
  int position;
  long queueId;
  String definition;
  @Nullable String edition;
  boolean drill;
  String planDigest;
  @Nullable String plan;
  @Nullable Instant plannedAt;

  /** Whether the plan is an earlier run's. */
  boolean resumed;

  /** The run whose verdict this one may carry over, and the fingerprint of its datasets. */
  @Nullable String earlierRun;

  @Nullable String earlierFingerprint;

  /** The only keys to compare, if there are such. */
  @Nullable String listed;

  int tasks;
  int tasksDone;
  long rowsCompared;
  long differences;

  OpenReconciliation() {}

  OpenReconciliation(WorkId planning, long queueId, RunRequest request) {
    Reconciliation reconciliation = request.reconciliations().get(planning.position());
    this.id = planning.comparison();
    this.runId = planning.runId();
    this.position = planning.position();
    this.queueId = queueId;
    this.definition = Json.write(reconciliation);
    this.edition =
        request.parent() == null
            ? Json.write(Edition.stamp(request.edition(), position, reconciliation.name()))
            : null;
    this.drill = request.drill();
    this.planDigest = planning.plan();
  }

  WorkId planning() {
    return WorkId.planning(runId, position);
  }

  WorkId idOf(String path) {
    return new WorkId(runId, position, planDigest, path);
  }

  Assignment assignment(String path) {
    return Assignment.findById(idOf(path).toString());
  }

  Reconciliation definition() {
    return Json.read(definition, Reconciliation.class);
  }

  Edition.@Nullable Stamp edition() {
    return edition == null ? null : Json.read(edition, Edition.Stamp.class);
  }

  @Nullable List<Map<String, @Nullable String>> listed() {
    String keys = listed;
    return keys == null
        ? null
        : Uncheck.get(
            () ->
                Json.MAPPER.readValue(
                    keys, new TypeReference<List<Map<String, @Nullable String>>>() {}));
  }

  Plan plan() {
    return Json.read(requireNonNull(plan), Plan.class);
  }
}
