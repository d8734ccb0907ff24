package dev.tieout.cli.history;

import dev.tieout.cli.ledger.AuditLog;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ShellCommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.verdict.RunReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The run that a command names: by its id, as {@code latest}, or by its audit log. */
public final class PastRun {
  @Parameters(paramLabel = "RUN", description = "A run id, `latest`, or a file from --audit-log.")
  String name;

  public String name() {
    return name;
  }

  public boolean isLatest() {
    return name.equals("latest");
  }

  /** The audit log, if the run was named by one. No run id has a dot or a slash. */
  public @Nullable Path file() {
    Path file = Path.of(name);
    return name.contains(".") || name.contains("/") || Files.isRegularFile(file) ? file : null;
  }

  public RunReport report(LedgerArguments ledgerPlace, Terminal terminal) throws IOException {
    Path file = file();
    if (file != null) {
      return readAuditLog(file);
    }
    Ledger ledger = ledgerPlace.forReading(terminal);
    String runId = isLatest() ? latest(ledger) : name;
    ShellCommand history = new ShellCommand(terminal).add("history").add(ledgerPlace.words());
    return ledger
        .run(runId)
        .orElseThrow(
            () ->
                new CommandRefused(
                    "the ledger has no run '"
                        + runId
                        + "'; --ledger or --server names another\nFor its runs: "
                        + history));
  }

  private static RunReport readAuditLog(Path file) {
    try {
      return AuditLog.read(file);
    } catch (IOException e) {
      throw new CommandRefused(ErrorText.describe(e));
    }
  }

  private static String latest(Ledger ledger) throws IOException {
    return ledger.history(LedgerQuery.ALL, 1).entries().stream()
        .map(EntrySummary::runId)
        .findFirst()
        .orElseThrow(() -> new CommandRefused("the ledger has no runs yet"));
  }
}
