package dev.tieout.cli.suite;

import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.suite.reading.SuiteReader;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "suite",
    description = "Print a suite as it would run, or the schema of suite files.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {SuiteCommand.PrintYaml.class, SuiteCommand.PrintSchema.class},
    footer = {"%nExample:", "  tieout suite yaml suite.yaml"})
public final class SuiteCommand {

  @Command(
      name = "yaml",
      description = "Print the suite with defaults and variables applied, and secrets masked.",
      footer = {"%nExample:", "  tieout suite yaml suite.yaml --var day=2026-01-31"})
  static final class PrintYaml implements Subcommand {
    @Mixin SuiteArguments suiteFile;

    @Override
    public int run(Terminal terminal) throws IOException {
      String yaml = SuiteReader.normalise(suiteFile.file, suiteFile.options(terminal));
      if (terminal.outIsTerminal()) {
        terminal.print(yaml);
      } else {
        terminal.out().write(yaml);
      }
      return ExitCode.OK;
    }
  }

  @Command(
      name = "schema",
      description = "Print the JSON Schema of suite files, for an editor.",
      footer = {"%nExample:", "  tieout suite schema > tieout.schema.json"})
  static final class PrintSchema implements Subcommand {

    @Override
    public int run(Terminal terminal) throws IOException {
      terminal.print(SuiteReader.schema());
      return ExitCode.OK;
    }
  }
}
