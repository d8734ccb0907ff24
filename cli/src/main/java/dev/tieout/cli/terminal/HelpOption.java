package dev.tieout.cli.terminal;

import picocli.CommandLine.Option;

/** Gives a command its {@code --help}. */
public final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 100,
      description = "Show this help.")
  boolean requested;
}
