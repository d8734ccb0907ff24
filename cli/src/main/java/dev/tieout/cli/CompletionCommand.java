package dev.tieout.cli;

import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.Subcommand;
import dev.tieout.cli.terminal.Terminal;
import java.io.IOException;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(
    name = "completion",
    description = "Print a script that completes commands and flags in bash and zsh.",
    footer = {
      "%nExample:",
      "  tieout completion > ~/.tieout-completion",
      "  echo '. ~/.tieout-completion' >> ~/.bashrc"
    })
final class CompletionCommand implements Subcommand {

  @Override
  public int run(Terminal terminal) throws IOException {
    CommandLine root = Commands.build(List.of());
    spellChoices(root.getCommandSpec());
    terminal.out().write(AutoComplete.bash("tieout", root));
    return ExitCode.OK;
  }

  /** Picocli would offer every constant of a flag's enum, in capitals. */
  private static void spellChoices(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      Class<?> type = option.auxiliaryTypes()[0];
      if (type.isEnum()) {
        List<String> words = Choice.of(type).words();
        command.remove(option).addOption(option.toBuilder().completionCandidates(words).build());
      }
    }
    command.subcommands().values().forEach(each -> spellChoices(each.getCommandSpec()));
  }
}
