package dev.tieout.cli.history;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.Verification;
import dev.tieout.report.JsonDocument;
import dev.tieout.report.Words;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "ledger",
    description = "Check the record of past runs.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {LedgerCommand.Verify.class, SignOffCommand.class, ExportCommand.class},
    footer = {"%nExample:", "  tieout ledger verify"})
public final class LedgerCommand {

  @Command(
      name = "verify",
      description = "Check that no entry or finding was edited, removed or reordered.",
      footer = {
        "%nExits 1 if one was.",
        "%nExample:",
        "  tieout ledger verify -o json | jq -r .head > head.txt",
        "  tieout ledger verify --head \"$(cat head.txt)\""
      })
  static final class Verify implements Subcommand {
    @Option(
        names = "--head",
        paramLabel = "HASH",
        description = "A head noted earlier. Also catches a ledger cut short or rewritten whole.")
    @Nullable String notedHead;

    @Mixin ListingArguments output;
    @Mixin LedgerArguments ledgerPlace;

    @Override
    public int run(Terminal terminal) throws IOException {
      String head =
          notedHead == null
              ? null
              : CommandRefused.unlessValid(
                  "--head: ", () -> ChainVerifier.parseHead(requireNonNull(notedHead).strip()));
      Verification result = ledgerPlace.forReading(terminal).verify(head);
      if (output.wantsJson()) {
        JsonDocument.write(result, terminal.out());
      } else {
        terminal.print(describe(result));
      }
      return result.intact() ? ExitCode.OK : ExitCode.DIFFERENT;
    }

    private String describe(Verification result) {
      String entries = Words.count(result.entries(), "entry");
      if (result.damage() != null) {
        return (result.onlyLacksTheHead() ? "NOT FOUND  " : "DAMAGED  ")
            + result.damage().message()
            + "\nThe chain holds for "
            + entries
            + ".";
      }
      String advice =
          notedHead == null
              ? "Keep the head somewhere else: --head then proves that no entry up to it is gone."
              : "The noted head is in the chain.";
      return "INTACT  " + entries + "\nHead: " + result.head() + "\n" + advice;
    }
  }
}
