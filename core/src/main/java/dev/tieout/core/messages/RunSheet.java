package dev.tieout.core.messages;

import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * As much of a run as one page shows: the whole report of hundreds of tables is too large for that.
 *
 * @param verdicts of the reconciliations that have ended, worst first
 * @param chosen the report of one of those
 * @param followUps its rechecks and drills
 * @param suiteSavedAt null unless a suite of its name is stored
 */
public record RunSheet(
    RunState run,
    RunReport.@Nullable Progress progress,
    List<Verdict> verdicts,
    @Nullable ReconciliationReport chosen,
    List<RunState> followUps,
    @Nullable Instant suiteSavedAt,
    Instant now) {

  /** A reconciliation's status, and how many differing rows it located. */
  public record Verdict(
      int position,
      String name,
      Status status,
      @Nullable Long differences,
      Coverage.@Nullable Extent coverage,
      boolean hasFindings) {}
}
