package dev.tieout.cli;

import picocli.CommandLine.Option;

/** Gives a command its {@code --help}. */
final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 100,
      description = "Show this help.")
  boolean requested;
}
