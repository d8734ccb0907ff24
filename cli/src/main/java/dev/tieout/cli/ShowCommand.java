package dev.tieout.cli;

import dev.tieout.cli.ledger.AuditLog;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.run.Errors;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RunReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Print the report of a past run.",
    footer = {
      "%nExamples:",
      "  tieout show latest --rows-out rows.csv",
      "  tieout show audit.json --reconciliation orders --verbose"
    })
final class ShowCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RUN", description = "A run id, `latest`, or a file from --audit-log.")
  String run;

  @Option(
      names = "--reconciliation",
      paramLabel = "NAME",
      description = "Only this reconciliation.")
  @Nullable String reconciliation;

  @Mixin ReportArguments output;
  @Mixin RunFiles files;
  @Mixin LedgerArguments ledgerPlace;
  @Mixin HelpOption help;

  private final Terminal terminal;

  ShowCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Path file = Path.of(run);
    // No run id has a dot or a slash.
    boolean isFile = run.contains(".") || run.contains("/") || Files.isRegularFile(file);
    files.check(
        new OutputFiles()
            .protect(isFile ? file : null)
            .protect(ledgerPlace.folder().resolve("entries.jsonl")));
    RunReport report = narrow(isFile ? readAuditLog(file) : find(ledgerPlace.forReading(terminal)));
    if (isFile
        && files.rows != null
        && ledgerPlace.forReading(terminal).run(report.runId()).isEmpty()) {
      throw new Refusal(
          "--rows-out: an audit log holds only a sample of the rows, and its run is not in this"
              + " ledger; --ledger or --server names another");
    }
    List<String> errors =
        files.write(report, reconciliation, () -> ledgerPlace.forReading(terminal));
    output.print(
        report,
        Set.of(),
        table ->
            isFile ? List.of() : new NextSteps(terminal, report, ledgerPlace).list(table, files),
        terminal);
    errors.forEach(terminal::error);
    return errors.isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }

  private static RunReport readAuditLog(Path file) {
    try {
      return AuditLog.read(file);
    } catch (IOException e) {
      throw new Refusal(Errors.describe(e));
    }
  }

  private RunReport find(Ledger ledger) throws IOException {
    String runId = run.equals("latest") ? latest(ledger) : run;
    ShellCommand history = new ShellCommand(terminal).add("history").add(ledgerPlace.words());
    return ledger
        .run(runId)
        .orElseThrow(() -> new Refusal("the ledger has no run '" + runId + "'\nTry: " + history));
  }

  private static String latest(Ledger ledger) throws IOException {
    return ledger.history(LedgerQuery.ALL, 1).entries().stream()
        .map(EntrySummary::runId)
        .findFirst()
        .orElseThrow(() -> new Refusal("the ledger has no runs yet"));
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
                    new Refusal(
                        "run "
                            + whole.runId()
                            + " has no reconciliation '"
                            + reconciliation
                            + "'"));
    return whole.only(only);
  }
}
