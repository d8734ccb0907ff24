package dev.tieout.audit.runs;

import static java.util.Objects.requireNonNull;
import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.ledger.LedgerFindings;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.messages.WorkId;
import dev.tieout.core.rerun.DifferingKeys;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import io.quarkus.hibernate.orm.panache.Panache;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts rechecks, deeper drills and resumed runs from the definitions in the ledger. */
@Singleton
public class Reruns {

  @Inject RunReports runs;
  @Inject DatabaseLedger ledger;
  @Inject OperatorConnections catalog;
  @Inject Submissions submissions;

  @Transactional
  public RunState start(RerunRequest request) {
    RunState first = runs.state(request.runId());
    if (first.status() == Status.RUNNING) {
      throw new Refusal(409, "the run is still going; wait for it, or cancel it");
    }
    Parent.Relation relation = request.rerun().relation();
    if (relation == Parent.Relation.RESUME) {
      Rerun.whyNotResumed(first.runId(), first.status(), first.parent())
          .ifPresent(
              why -> {
                throw new Refusal(409, why);
              });
    }
    List<Reconciliation> definitions = definitions(request.rerun(), first.runId());
    if (definitions.isEmpty()) {
      throw new Refusal(409, request.rerun().nothingToDo(first.runId()));
    }
    Map<String, ConnectionPolicy> connections = catalog.connections();
    for (Reconciliation definition : definitions) {
      Cutoff cutoff = definition.cutoff();
      for (Dataset part : definition.source().each()) {
        checkAllowed(definition, part, cutoff == null ? null : cutoff.source(), connections);
      }
      for (Dataset part : definition.target().each()) {
        checkAllowed(definition, part, cutoff == null ? null : cutoff.target(), connections);
      }
    }
    String digest = sha256Hex(Json.write(request));
    Lock.RECORD.take();
    Optional<RunState> repeated =
        submissions.repeated(request.submittedBy(), request.idempotencyKey(), digest);
    if (repeated.isPresent()) {
      return repeated.get();
    }
    RunState run =
        submissions.submit(
            new RunRequest(
                first.suite(),
                definitions,
                relation == Parent.Relation.RESUME
                    ? Run.<Run>findById(first.runId()).drill
                    : request.drill(),
                request.submittedBy(),
                request.idempotencyKey(),
                digest,
                Parent.of(first.runId(), relation, first.parent()),
                null,
                false));
    if (relation == Parent.Relation.RESUME) {
      takeOver(first.runId(), run.runId(), definitions.size());
    } else if (relation == Parent.Relation.RECHECK_ROWS) {
      listKeys(first.runId(), run.runId(), definitions);
    }
    return run;
  }

  private void takeOver(String firstId, String runId, int reconciliations) {
    StoppedWork.handOver(firstId, runId);
    // A resumed run may have failed before it could carry a verdict over, so its own parent counts
    // too.
    List<String> line = new ArrayList<>(List.of(firstId));
    for (Run run = Run.findById(firstId);
        run.relation == Parent.Relation.RESUME;
        run = Run.findById(run.parentId)) {
      line.add(requireNonNull(run.parentId));
    }
    for (int position = 0; position < reconciliations; position++) {
      for (String earlierId : line) {
        Entry earlier = entry(earlierId, position);
        if (earlier.hasVerdict()) {
          OpenReconciliation open = open(runId, position);
          open.earlierRun = earlierId;
          open.earlierFingerprint = earlier.fingerprint();
          break;
        }
      }
    }
  }

  private void listKeys(String firstId, String runId, List<Reconciliation> definitions) {
    List<String> names = definitions.stream().map(Reconciliation::name).toList();
    for (DatabaseLedger.Place place : ledger.places(firstId)) {
      if (names.contains(place.reconciliation())) {
        ReconciliationReport report = entry(firstId, place.position()).report();
        LedgerFindings findings = new LedgerFindings(firstId, place.position());
        String keys =
            Json.write(Refusal.unlessValid(() -> DifferingKeys.of(report, findings::rows)));
        open(runId, names.indexOf(place.reconciliation())).listed = keys;
      }
    }
  }

  /** Entries are large, so the session is kept to one. */
  private Entry entry(String runId, int position) {
    Panache.flush();
    Panache.getSession().clear();
    return ledger.entry(runId, position).orElseThrow();
  }

  private static OpenReconciliation open(String runId, int position) {
    return OpenReconciliation.findById(WorkId.planning(runId, position).comparison());
  }

  private List<Reconciliation> definitions(Rerun rerun, String runId) {
    List<Rerun.Earlier> earlier = new ArrayList<>();
    for (DatabaseLedger.Place place : ledger.places(runId)) {
      Entry entry = entry(runId, place.position());
      earlier.add(Rerun.Earlier.of(entry.report(), entry.definition()));
    }
    try {
      return rerun.definitions(earlier);
    } catch (IllegalArgumentException | SuiteRefusedException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
  }

  /** The operator may have withdrawn what the first run was allowed. */
  private static void checkAllowed(
      Reconciliation definition,
      Dataset side,
      Cutoff.@Nullable Watermark watermark,
      Map<String, ConnectionPolicy> connections) {
    ConnectionPolicy policy = connections.get(side.connection());
    String needs = definition.name() + " needs the operator's connection " + side.connection();
    if (policy == null || policy.disabled()) {
      throw new Refusal(
          400, needs + ", which is gone or disabled; submit a suite that names another");
    }
    boolean hasSql =
        side.query() != null
            || side.where() != null
            || (watermark != null && watermark.query() != null);
    if (hasSql && !policy.allowSql()) {
      throw new Refusal(400, needs + " to have allow_sql: true");
    }
    if (definition.reporting().showsValues() && !policy.allowValues()) {
      throw new Refusal(400, needs + " to have allow_values: true");
    }
  }
}
