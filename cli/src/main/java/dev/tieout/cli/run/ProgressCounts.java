package dev.tieout.cli.run;

import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.RunReport;
import java.util.List;

/** Counts what a run has done so far. */
final class ProgressCounts {
  private final int reconciliations;
  private int reconciliationsDone;
  private long tasks;
  private long tasksDone;
  private long rowsCompared;
  private long differences;

  ProgressCounts(int reconciliations) {
    this.reconciliations = reconciliations;
  }

  synchronized void taskAdded() {
    tasks++;
  }

  synchronized void taskDone(TaskResult result) {
    tasksDone++;
    rowsCompared += result.rowsCompared();
    differences += result.differences();
  }

  synchronized void reconciliationDone() {
    reconciliationsDone++;
  }

  synchronized RunReport.Progress progress() {
    return new RunReport.Progress(
        reconciliations,
        reconciliationsDone,
        tasks,
        tasksDone,
        rowsCompared,
        differences,
        List.of());
  }
}
