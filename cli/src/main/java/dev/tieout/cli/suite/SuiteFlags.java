package dev.tieout.cli.suite;

import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.reading.SuiteOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The flags that shape how a suite is read. */
public class SuiteFlags extends ConnectionFlags {
  public @Mixin SelectionFlags selection;

  public SuiteOptions options(Terminal terminal) {
    return options(terminal, selection.include, selection.exclude);
  }

  /** The words that make another command read the same suite. */
  List<String> words() {
    List<String> words = new ArrayList<>();
    add(words, "--connections", connections);
    selection.include.forEach(name -> add(words, "--include", name));
    selection.exclude.forEach(name -> add(words, "--exclude", name));
    parseVariables(variables)
        .forEach(
            (name, value) ->
                add(
                    words,
                    "--var",
                    name + "=" + (Secret.isSuggestedBy(name) ? Secret.MASK : value)));
    add(words, "--now", now);
    add(words, "-e", environment);
    add(words, "--env-file", environmentFile);
    add(words, "--timeout", timeout);
    return words;
  }

  private static void add(List<String> words, String flag, @Nullable Object value) {
    if (value != null) {
      words.addAll(List.of(flag, value.toString()));
    }
  }
}
