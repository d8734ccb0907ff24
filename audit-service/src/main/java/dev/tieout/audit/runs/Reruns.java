package dev.tieout.audit.runs;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.messages.Refusal;
import dev.tieout.core.messages.RerunRequest;
import dev.tieout.core.messages.RunRequest;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.Status;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts rechecks and deeper drills from the definitions in the ledger. */
@Singleton
public class Reruns {

  @Inject RunReports runs;
  @Inject DatabaseLedger ledger;
  @Inject OperatorConnections catalog;
  @Inject Submissions submissions;

  public RunState start(RerunRequest request) {
    RunState first = runs.state(request.runId());
    if (first.status() == Status.RUNNING) {
      throw new Refusal(409, "the run is still going; wait for it, or cancel it");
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
    return submissions.submit(
        new RunRequest(
            first.suite(),
            definitions,
            request.drill(),
            request.submittedBy(),
            request.idempotencyKey(),
            sha256Hex(Json.write(request)),
            Parent.of(first.runId(), request.rerun().relation(), first.parent()),
            null,
            false));
  }

  private List<Reconciliation> definitions(Rerun rerun, String runId) {
    List<Rerun.Earlier> earlier = new ArrayList<>();
    for (DatabaseLedger.Place place : ledger.places(runId)) {
      Entry entry = ledger.entry(runId, place.position()).orElseThrow();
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
