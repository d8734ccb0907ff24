package dev.tieout.cli.terminal;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import java.util.Set;

/** What the command tells its caller. */
public final class ExitCode {
  public static final int OK = 0;

  /** A status named by {@code --fail-on}, or a damaged ledger. */
  public static final int DIFFERENT = 1;

  /** There is no verdict, or not every one. */
  public static final int FAILED = 2;

  /** The suite or the command line was refused, and nothing ran. */
  public static final int REFUSED = 3;

  private ExitCode() {}

  public static int of(RunReport run, Set<Status> failOn) {
    if (!run.status().isSettled()) {
      return FAILED;
    }
    boolean named =
        run.reconciliations().stream().map(ReconciliationReport::status).anyMatch(failOn::contains);
    return named ? DIFFERENT : OK;
  }
}
