package dev.tieout.cli;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.util.Set;

/** What the command tells its caller. */
final class ExitCode {
  static final int OK = 0;

  /** A status named by {@code --fail-on}, or a damaged ledger. */
  static final int DIFFERENT = 1;

  /** There is no verdict, or not every one. */
  static final int FAILED = 2;

  /** The suite or the command line was refused, and nothing ran. */
  static final int REFUSED = 3;

  private ExitCode() {}

  static int of(RunReport run, Set<Status> failOn) {
    if (run.status().compareTo(Status.FAILED) >= 0) {
      return FAILED;
    }
    boolean named =
        run.reconciliations().stream().map(ReconciliationReport::status).anyMatch(failOn::contains);
    return named ? DIFFERENT : OK;
  }
}
