package dev.tieout.cli.suite;

import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.HelpOption;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.suite.reading.SuiteSchema;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "suite",
    description = "Print a suite as it would run, or the schema of suite files.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"%nExample:", "  tieout suite yaml suite.yaml"})
public final class SuiteCommand {
  @Mixin HelpOption help;

  public static CommandLine with(Terminal terminal) {
    return new CommandLine(new SuiteCommand())
        .addSubcommand(new Yaml(terminal))
        .addSubcommand(new Schema(terminal));
  }

  @Command(
      name = "yaml",
      description = "Print the suite with defaults and variables applied, and secrets masked.",
      footer = {"%nExample:", "  tieout suite yaml suite.yaml --var day=2026-01-31"})
  static final class Yaml implements Callable<Integer> {
    @Mixin SuiteArguments suiteFile;
    @Mixin HelpOption help;

    private final Terminal terminal;

    Yaml(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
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
  static final class Schema implements Callable<Integer> {
    @Mixin HelpOption help;

    private final Terminal terminal;

    Schema(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
      terminal.print(SuiteSchema.json());
      return ExitCode.OK;
    }
  }
}
