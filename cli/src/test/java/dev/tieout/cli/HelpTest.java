package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Help and shell completion, for every command that there is. */
class HelpTest {
  private static final String COMPLETE =
      """
      . "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"
      _complete_tieout 2>/dev/null; printf '%s\\n' "${COMPREPLY[@]}"
      """;

  @TempDir Path folder;

  static Stream<String> commands() {

    return namesFrom(Commands.build(List.of()));
  }

  private static Stream<String> namesFrom(CommandLine command) {
    return Stream.concat(
        Stream.of(command.getCommandSpec().qualifiedName()),
        command.getSubcommands().values().stream().flatMap(HelpTest::namesFrom));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithAnExample(String command) {
    String[] arguments = (command + " --help").substring("tieout ".length()).split(" ");

    assertThat(new Session(folder).tieout(arguments).exits(0).out())
        .containsSubsequence("Usage: " + command, "Example", "  " + command);
  }

  @Test
  void bashCompletesCommandsFlagsAndTheirValues() throws Exception {
    assertThat(completions("di")).containsExactlyInAnyOrder("diff", "discover");
    assertThat(completions("ledger", "ver")).containsExactly("verify");
    assertThat(completions("run", "--rows")).containsExactly("--rows-out");
    assertThat(completions("run", "-o", "js")).containsExactly("json");
    assertThat(completions("run", "--fail-on", ""))
        .contains("mismatched")
        .doesNotContain("running");
  }

  private List<String> completions(String... words) throws Exception {
    Session session = new Session(folder);
    String script = session.write("completion", session.tieout("completion").exits(0).out());
    ProcessBuilder bash = new ProcessBuilder("bash", "-c", COMPLETE, script, "tieout");
    bash.command().addAll(List.of(words));
    return new String(bash.start().getInputStream().readAllBytes(), UTF_8)
        .lines()
        .map(String::strip)
        .toList();
  }
}
