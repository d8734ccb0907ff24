package dev.tieout.cli.history;

import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.report.HistoryTable;
import dev.tieout.report.JsonDocument;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    description = "List past verdicts from the ledger, newest first.",
    footer = {
      "%nA date is a day in UTC, and is included. A time is like 2026-01-31T06:00:00Z.",
      "%nExample:",
      "  tieout history --table orders --status passed --since 2026-01-01"
    })
public final class HistoryCommand implements Subcommand {
  @Option(names = "--suite", paramLabel = "NAME", description = "Only this suite.")
  @Nullable String suite;

  @Option(
      names = "--reconciliation",
      paramLabel = "NAME",
      description = "Only this reconciliation.")
  @Nullable String reconciliation;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Only this table, on either side, with or without its schema.")
  @Nullable String table;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "passed, within_threshold, mismatched, failed or cancelled.")
  @Nullable String status;

  @Option(
      names = "--annotation",
      paramLabel = "NAME=VALUE",
      description = "Only verdicts with this annotation; a NAME alone takes any value.")
  @Nullable String annotation;

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "Runs started from this date or time.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "WHEN",
      description = "Runs started up to this date or time.")
  @Nullable String until;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most entries to list; 0 for all. Default: 50.")
  int limit = 50;

  @Mixin ListingArguments output;
  @Mixin LedgerArguments ledgerPlace;

  @Override
  public int run(Terminal terminal) throws IOException {
    if (limit < 0) {
      throw new CommandRefused("--limit must be 0 or more");
    }
    LedgerQuery query =
        CommandRefused.unlessValid(
            "--",
            () ->
                LedgerQuery.parse(null, suite, reconciliation, table, status, since, until)
                    .annotated(annotation));
    EntryPage page =
        ledgerPlace.forReading(terminal).history(query, limit == 0 ? Integer.MAX_VALUE : limit);
    if (output.wantsJson()) {
      JsonDocument.write(page, terminal.out());
    } else if (page.entries().isEmpty() && page.repairs().isEmpty()) {
      terminal.print("No entry matches.");
    } else {
      terminal.out().write(HistoryTable.render(page.entries(), page.repairs(), terminal.colour()));
      if (page.next() != null) {
        terminal.print("\nOlder entries match too; --limit 0 lists them all.");
      }
    }
    return ExitCode.OK;
  }
}
