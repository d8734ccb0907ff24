package dev.tieout.cli.results;

import dev.tieout.cli.suite.SuiteArguments;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.repair.Mismatch;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.NextStep;
import dev.tieout.report.TableReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the commands that are worth trying after a run's table. */
public final class NextSteps {
  private final Terminal terminal;
  private final RunReport run;
  private final LedgerArguments ledger;
  private final List<NextStep> steps = new ArrayList<>();

  public NextSteps(Terminal terminal, RunReport run, LedgerArguments ledger) {
    this.terminal = terminal;
    this.run = run;
    this.ledger = ledger;
  }

  /** Adds the steps that need the suite file. */
  public NextSteps afterRun(SuiteArguments suite, boolean drilled) {
    if (!drilled && any(report -> report.status() == Status.MISMATCHED)) {
      add("To find what differs", command("run").add(suite.words()).add(ledger.words()));
    }
    if (run.status() == Status.FAILED && !ledger.isRemote()) {
      add(
          "To check connections, tables and columns without comparing",
          command("check-config").add(suite.words()).add("--db"));
    }
    return this;
  }

  /** Adds the steps that only the calling command can find in the report. */
  public NextSteps addAll(Function<RunReport, List<NextStep>> more) {
    steps.addAll(more.apply(run));
    return this;
  }

  /** The steps so far, and those that read the ledger. */
  public List<NextStep> list(TableReport table, RunFiles files, List<Status> failOn) {
    if (isWorthResuming()) {
      add(
          "To go on where it stopped",
          command("resume", run.runId())
              .add(ledger.words())
              .add(
                  failOn.stream()
                      .flatMap(status -> Stream.of("--fail-on", status.label()))
                      .toList()));
    }
    if (table.leavesOutDifferences()) {
      add("For the details of each reconciliation", show().add("--verbose"));
    }
    if (files.rows == null && any(NextSteps::hasFindings)) {
      add("For every difference, as CSV", show().add("--rows-out", run.runId() + ".csv"));
    }
    if (any(NextSteps::hasUngroupedTotals)) {
      add(
          "To see where the totals differ",
          command("drill-deeper", run.runId(), "--add-group-column", "COLUMN").add(ledger.words()));
    }
    if (any(Mismatch::isRepairable) && (run.origin() != null || ledger.isRemote())) {
      add(
          "For the SQL that mends the target",
          command("repair", run.runId())
              .add(Mismatch.choosing(run.reconciliations()))
              .add(ledger.words())
              .add(ledger.isRemote() ? List.of("--connections", "FILE") : List.of()));
    }
    if (run.status() == Status.MISMATCHED && (run.origin() != null || ledger.isRemote())) {
      add(
          "After a repair, to check again what did not pass",
          command("recheck", run.runId()).add(ledger.words()));
    }
    if (steps.isEmpty() && run.status().isSettled()) {
      add(
          "For this suite's past runs",
          command("history", "--suite", run.suite()).add(ledger.words()));
    }
    return steps;
  }

  /** Not a run that failed before it had read anything. */
  private boolean isWorthResuming() {
    return Rerun.whyNotResumed(run.runId(), run.status(), run.parent()).isEmpty()
        && any(
            report ->
                report.status() == Status.CANCELLED
                    || (report.status() == Status.FAILED
                        && (report.terms().strategy() != null || report.terms().resumed() != null)
                        && report.source().count() == null));
  }

  private static boolean hasUngroupedTotals(ReconciliationReport report) {
    return report.totals().layers().isEmpty()
        && report.totals().groups().stream().anyMatch(group -> group.key().isEmpty());
  }

  private static boolean hasFindings(ReconciliationReport report) {
    return !report.rows().sample().isEmpty()
        || !report.totals().groups().isEmpty()
        || (report.status() == Status.MISMATCHED && !report.structure().listed().isEmpty());
  }

  private boolean any(Predicate<ReconciliationReport> test) {
    return run.reconciliations().stream().anyMatch(test);
  }

  private ShellCommand show() {
    return command("show", run.runId()).add(ledger.words());
  }

  private ShellCommand command(String... words) {
    return new ShellCommand(terminal).add(words);
  }

  private void add(String purpose, ShellCommand command) {
    steps.add(new NextStep(purpose, command.toString()));
  }
}
