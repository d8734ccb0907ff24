package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The document that {@code -o json}, {@code --audit-log} and the API give for a run. */
public record RunReport(
    int format,
    String runId,
    String suite,
    Status status,
    Instant startedAt,
    @Nullable Instant finishedAt,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Progress progress,
    List<ReconciliationReport> reconciliations) {
  public static final int FORMAT = 1;

  /** How far a run has come. Bisection adds tasks as it goes. */
  public record Progress(
      int reconciliations,
      int reconciliationsDone,
      long tasks,
      long tasksDone,
      long rowsCompared,
      long differences) {}

  public static RunReport finished(
      String runId,
      String suite,
      Instant startedAt,
      Instant finishedAt,
      List<ReconciliationReport> reconciliations) {
    Status worst =
        reconciliations.stream()
            .map(ReconciliationReport::status)
            .reduce(Status::worst)
            .orElse(Status.FAILED);
    return new RunReport(FORMAT, runId, suite, worst, startedAt, finishedAt, null, reconciliations);
  }
}
