package dev.tieout.core.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.verdict.Parent;
import dev.tieout.core.verdict.ReconciliationReport;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
 * @param edition null for a recheck or a drill, and in an entry that was stored without it
 * @param fingerprint of the datasets as they were planned; without it, a resumed run compares them
 *     again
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
    ReconciliationReport report,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Parent parent,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Origin origin,
    @JsonInclude(JsonInclude.Include.NON_NULL) Edition.@Nullable Stamp edition,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String fingerprint) {

  /** What the templates for times read, if the definition keeps it. */
  public @Nullable Instant now() {
    return definition instanceof POJONode held && held.getPojo() instanceof Reconciliation own
        ? own.now()
        : Optional.ofNullable(definition.path("now").textValue()).map(Instant::parse).orElse(null);
  }

  public boolean hasVerdict() {
    return report.status().isSettled();
  }

  /** The verdict as a run that resumes this one repeats it. */
  public ReconciliationReport carriedOver() {
    ReconciliationReport.Resumed earlier = report.terms().resumed();
    return report.with(
        new ReconciliationReport.Resumed(
            earlier == null ? startedAt : earlier.oldestReadAt(), true));
  }

  /** Listed rows are no table, and a verdict that was carried over has had its say. */
  public boolean tellsOfTable() {
    ReconciliationReport.Resumed resumed = report.terms().resumed();
    return (parent == null || parent.relation() != Parent.Relation.RECHECK_ROWS)
        && (resumed == null || !resumed.whole());
  }

  /** Under {@code count_only} the keys of accepted rows are left out, like every other key. */
  public static JsonNode definitionOf(Reconciliation reconciliation) {
    if (reconciliation.accept().isEmpty() || reconciliation.reporting().showsKeys()) {
      return new POJONode(reconciliation);
    }
    JsonNode tree = Json.MAPPER.valueToTree(reconciliation);
    tree.path("accept").forEach(entry -> ((ObjectNode) entry).putObject("key"));
    return tree;
  }
}
