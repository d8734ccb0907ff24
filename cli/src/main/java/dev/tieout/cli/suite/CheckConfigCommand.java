package dev.tieout.cli.suite;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.cli.run.PlanCheck;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Interruption;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.cli.terminal.WaitNotices;
import dev.tieout.core.plan.ColumnPreview;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.report.Words;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check-config",
    description = "List every problem in a suite, without comparing anything.",
    footer = {
      "%nExits 3 if the suite has problems, and 2 if --db finds one in a database.",
      "%nExample:",
      "  tieout check-config suite.yaml --db"
    })
public final class CheckConfigCommand implements Subcommand {
  @Option(
      names = "--db",
      description = "Also connect, and check tables, columns and precision. Runs no setup.")
  boolean withDatabases;

  @Option(names = "--columns", description = "As --db, and list how each column would be compared.")
  boolean withColumns;

  @Mixin SuiteArguments suiteFile;

  @Override
  public int run(Terminal terminal) throws Exception {
    Suite suite = SuiteReader.read(suiteFile.file, suiteFile.options(terminal));
    suite.warnings().forEach(warning -> terminal.warn(warning.toString()));
    terminal.print(
        suiteFile.file
            + " is valid: "
            + Words.count(suite.reconciliations().size(), "reconciliation")
            + (suite.warnings().isEmpty()
                ? ""
                : ", " + Words.count(suite.warnings().size(), "warning")));
    if (!withDatabases && !withColumns) {
      return ExitCode.OK;
    }
    return Interruption.guard(
        terminal,
        cancellation ->
            print(
                suite,
                PlanCheck.of(suite, withColumns, new WaitNotices(terminal), cancellation),
                terminal));
  }

  private int print(Suite suite, List<PlanCheck> checks, Terminal terminal) throws IOException {
    boolean failed = false;
    for (PlanCheck check : checks) {
      failed |= check.error() != null;
      String outcome = check.error() == null ? "OK" : "FAILED (" + check.error() + ")";
      terminal.print("  - " + check.reconciliation() + ": " + outcome.replace("\n", "\n      "));
      for (ColumnPreview column : check.columns()) {
        terminal.print("      " + describe(column));
      }
      for (String warning : check.warnings()) {
        terminal.print("      warning: " + warning);
      }
    }
    if (failed && PlanCheck.skipsSetup(suite)) {
      terminal.print("The suite's setup did not run, so any tables that it makes are missing.");
    }
    return failed ? ExitCode.FAILED : ExitCode.OK;
  }

  private static String describe(ColumnPreview column) {
    return "%s %s (%s) and %s (%s): %s%s"
        .formatted(
            column.role().label(),
            column.source(),
            column.sourceType(),
            column.target(),
            column.targetType(),
            requireNonNullElse(column.comparedAt(), "cannot be compared"),
            column.exactFails() == null ? "" : "; exact fails: " + column.exactFails());
  }
}
