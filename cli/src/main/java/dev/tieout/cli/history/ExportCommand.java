package dev.tieout.cli.history;

import dev.tieout.cli.export.CsvTable;
import dev.tieout.cli.export.Export;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.results.LedgerArguments;
import dev.tieout.cli.run.ErrorText;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.delta.DeltaLibraries;
import dev.tieout.core.export.AuditTable;
import dev.tieout.report.JsonDocument;
import dev.tieout.report.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description =
        "Append every verdict and differing row to an audit table. A repeat adds only what is new.",
    footer = {
      "%nExamples:",
      "  tieout ledger export --format delta --to lake/recon/audit_log",
      "  tieout ledger export --format csv --to audit.csv"
    })
final class ExportCommand implements Subcommand {
  enum Format {
    DELTA,
    CSV
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "delta or csv. Default: csv if PATH ends in .csv, else delta.")
  @Nullable Format format;

  @Option(
      names = "--to",
      paramLabel = "PATH",
      required = true,
      description = "The Delta table's folder, or the CSV file. It is made if it is not there.")
  String to;

  @Mixin ListingArguments output;
  @Mixin LedgerArguments ledgerPlace;

  @Override
  public int run(Terminal terminal) throws IOException {
    if (to.contains("://")) {
      throw new CommandRefused(
          "--to takes a path on this machine; mount the store, or export here and copy the table");
    }
    Ledger ledger = ledgerPlace.forReading(terminal);
    Export.Result result;
    try (AuditTable table = open(Path.of(to))) {
      result = Export.of(ledger, table);
    }
    if (output.wantsJson()) {
      JsonDocument.write(result, terminal.out());
    } else if (result.added() == 0) {
      terminal.print(
          "Nothing new: "
              + to
              + " has this ledger's "
              + Words.count(result.entries(), "entry")
              + ".");
    } else {
      terminal.print(
          "Added "
              + Words.count(result.added(), "entry")
              + " to "
              + to
              + ", up to entry "
              + result.entries()
              + ".\nHead: "
              + result.head());
    }
    return ExitCode.OK;
  }

  private AuditTable open(Path path) {
    boolean csv =
        format == null ? to.toLowerCase(Locale.ROOT).endsWith(".csv") : format == Format.CSV;
    try {
      if (csv) {
        ledgerPlace.outputs().check("--to", path);
        return new CsvTable(path);
      }
      return DeltaLibraries.provider(AuditTable.Format.class).open(path);
    } catch (IOException e) {
      throw new CommandRefused("--to: " + ErrorText.describe(e));
    }
  }
}
