package dev.tieout.cli.history;

import picocli.CommandLine.Option;

/** How a command that reads the ledger prints what is not a run's report. */
public final class ListingArguments {
  enum Format {
    TABLE,
    JSON
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (the default) or json.")
  Format format = Format.TABLE;

  public boolean wantsJson() {
    return format == Format.JSON;
  }
}
