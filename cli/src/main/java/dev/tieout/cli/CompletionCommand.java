package dev.tieout.cli;

import dev.tieout.cli.compare.RunArguments;
import dev.tieout.cli.terminal.ExitCode;
import dev.tieout.cli.terminal.HelpOption;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
final class CompletionCommand implements Callable<Integer> {
  @Mixin HelpOption help;

  private final Terminal terminal;

  CompletionCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    CommandLine root = Commands.build(List.of(), terminal);
    spellChoices(root.getCommandSpec());
    terminal.out().write(AutoComplete.bash("tieout", root));
    return ExitCode.OK;
  }

  /** Picocli would offer every constant of a flag's enum, in capitals. */
  private static void spellChoices(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      Class<?> type = option.auxiliaryTypes()[0];
      if (type.isEnum()) {
        List<?> constants =
            type == Status.class ? RunArguments.VERDICTS : List.of(type.getEnumConstants());
        List<String> words =
            constants.stream()
                .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
                .toList();
        command.remove(option).addOption(option.toBuilder().completionCandidates(words).build());
      }
    }
    command.subcommands().values().forEach(each -> spellChoices(each.getCommandSpec()));
  }
}
