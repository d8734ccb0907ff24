package dev.tieout.core.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What chains a verdict's line and what a store finds it by, read in one pass. The samples and most
 * of the definition are passed over, since building them is most of what an {@link Entry} costs.
 */
public record EntryOutline(
    String hash,
    int format,
    long sequence,
    String previous,
    String runId,
    String suite,
    int position,
    Instant startedAt,
    FindingsDigest.Value findings,
    Definition definition,
    Report report) {

  /** Trees, as the whole definition is in an entry. */
  public record Definition(@Nullable JsonNode source, @Nullable JsonNode target) {}

  public record Report(
      Heading reconciliation,
      Status status,
      SideReport source,
      SideReport target,
      @Nullable Coverage coverage,
      @Nullable Summary summary) {}

  public record Heading(String name) {}

  public StoredEntry.Link link() {
    return new StoredEntry.Link(hash, format, sequence, previous, runId, findings);
  }

  /** The same as {@link EntrySummary#tableNames()}. */
  public Set<String> tableNames() {
    return EntrySummary.tableNames(
        report.source().orTablesOf(queryOf(definition.source())),
        report.target().orTablesOf(queryOf(definition.target())));
  }

  private static String queryOf(@Nullable JsonNode side) {
    return side == null ? "" : side.path("query").asText("");
  }
}
