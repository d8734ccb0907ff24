package dev.tieout.cli.terminal;

import dev.tieout.report.NextStep;
import java.io.File;
import java.util.List;

/** A tieout command for the user to paste into a shell. */
public final class ShellCommand {

  private final StringBuilder text = new StringBuilder();

  /** Starts with the program as the user called it, less its folder where PATH has that. */
  public ShellCommand(Terminal terminal) {
    File program = new File(terminal.program());
    List<String> path = List.of(terminal.environment().getOrDefault("PATH", "").split(":", -1));
    boolean onPath = program.isAbsolute() && path.contains(program.getParent());
    add(onPath ? program.getName() : terminal.program());
  }

  public ShellCommand add(String... words) {
    return add(List.of(words));
  }

  public ShellCommand add(List<String> words) {
    for (String word : words) {
      text.append(text.isEmpty() ? "" : " ");
      text.append(NextStep.quote(word));
    }
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
