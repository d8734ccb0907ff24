package dev.tieout.cli.history;

import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.results.NextSteps;
import dev.tieout.cli.results.ReportArguments;
import dev.tieout.cli.results.RunFiles;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "show",
    description = "Print the report of a past run.",
    footer = {
      "%nExamples:",
      "  tieout show latest --rows-out rows.csv",
      "  tieout show audit.json --reconciliation orders --verbose"
    })
public final class ShowCommand implements Subcommand {
  @Mixin PastRun run;

  @Option(
      names = "--reconciliation",
      paramLabel = "NAME",
      description = "Only this reconciliation.")
  @Nullable String reconciliation;

  @Mixin ReportArguments output;
  @Mixin RunFiles files;
  @Mixin LedgerArguments ledgerPlace;

  @Override
  public int run(Terminal terminal) throws IOException {
    boolean isFile = run.file() != null;
    files.check(ledgerPlace.outputs().protect(run.file()));
    RunReport report = narrow(run.report(ledgerPlace, terminal));
    if (isFile
        && files.rows != null
        && ledgerPlace.forReading(terminal).run(report.runId()).isEmpty()) {
      throw new CommandRefused(
          "--rows-out: an audit log holds only a sample of the rows, and its run is not in this"
              + " ledger; --ledger or --server names another");
    }
    List<String> errors =
        files.write(report, reconciliation, () -> ledgerPlace.forReading(terminal));
    output.print(
        report,
        Set.of(),
        table ->
            isFile
                ? List.of()
                : new NextSteps(terminal, report, ledgerPlace).list(table, files, List.of()),
        terminal);
    errors.forEach(terminal::error);
    return errors.isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }

  private RunReport narrow(RunReport whole) {
    if (reconciliation == null) {
      return whole;
    }
    ReconciliationReport only =
        whole.reconciliations().stream()
            .filter(each -> each.reconciliation().name().equals(reconciliation))
            .findFirst()
            .orElseThrow(
                () ->
                    new CommandRefused(
                        "run "
                            + whole.runId()
                            + " has no reconciliation '"
                            + reconciliation
                            + "'"));
    return whole.only(only);
  }
}
