package dev.tieout.core.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import java.time.Instant;

/**
 * What the ledger records of one finished reconciliation.
 *
 * @param position the reconciliation's place in its run, from 0
 * @param reconciliations how many the run has
 * @param startedAt when the run started
 * @param finishedAt when this reconciliation ended
 * @param version the tieout that compared
 * @param definition the reconciliation as it ran; a tree, so that it opens whatever the suite
 *     format becomes
 */
public record Entry(
    String runId,
    String suite,
    int position,
    int reconciliations,
    Instant startedAt,
    Instant finishedAt,
    String submittedBy,
    String version,
    FindingsDigest.Value findings,
    JsonNode definition,
    ReconciliationReport report) {

  public static JsonNode definitionOf(Reconciliation reconciliation) {
    return new POJONode(reconciliation);
  }
}
