package dev.tieout.cli.history;

import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.standing.Period;
import dev.tieout.report.JsonDocument;
import dev.tieout.report.NextStep;
import dev.tieout.report.html.Documents;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.Subject;
import java.io.IOException;
import java.time.Instant;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description =
        "Verify the ledger, and print the sign-off report of a suite or a table as one HTML file.",
    footer = {
      "%nA day is in UTC, and is included. Exits 1 if the ledger is damaged.",
      "%nExample:",
      "  tieout ledger report --suite orders --since 2026-01-01 > sign-off.html"
    })
final class SignOffCommand implements Subcommand {
  enum Format {
    HTML,
    JSON
  }

  @Option(names = "--suite", paramLabel = "NAME", description = "The suite to report on.")
  @Nullable String suite;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "The table to report on, in every suite unless --suite names one.")
  @Nullable String table;

  @Option(
      names = "--since",
      paramLabel = "DAY",
      description = "The first night. Default: that of the first run.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "DAY", description = "The last night. Default: today.")
  @Nullable String until;

  @Option(
      names = "--head",
      paramLabel = "HASH",
      description = "A head noted earlier, which must still be in the chain.")
  @Nullable String notedHead;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "html (the default) or json.")
  Format format = Format.HTML;

  @Mixin LedgerArguments ledgerPlace;

  @Override
  public int run(Terminal terminal) throws IOException {
    SignOff signOff = read(terminal);
    switch (format) {
      case HTML ->
          Documents.write(
              signOff,
              ledgerPlace.words().stream().map(NextStep::quote).collect(Collectors.joining(" ")),
              terminal.out());
      case JSON -> JsonDocument.write(signOff, terminal.out());
    }
    terminal.out().flush();
    Verification.Damage damage = signOff.chain().damage();
    if (damage != null) {
      terminal.error(
          (signOff.chain().onlyLacksTheHead() ? "" : "the ledger is damaged: ") + damage.message());
      return ExitCode.DIFFERENT;
    }
    if (signOff.runs() == 0) {
      terminal.warn(
          table == null
              ? "the suite has no run in this period"
              : "no check of this table is in this period");
    }
    return ExitCode.OK;
  }

  private SignOff read(Terminal terminal) throws IOException {
    if (suite == null && table == null) {
      throw new CommandRefused("name what to report on, with --suite or --table");
    }
    try {
      String head = notedHead == null ? null : ChainVerifier.parseHead(notedHead.strip());
      Period period = Period.parse(since, until, Instant.now());
      return ledgerPlace.forReading(terminal).signOff(Subject.parse(suite, table), period, head);
    } catch (IllegalArgumentException e) {
      throw new CommandRefused(String.valueOf(e.getMessage()));
    }
  }
}
