package dev.tieout.cli.terminal;

import java.io.File;
import java.util.List;
import java.util.regex.Pattern;

/** A tieout command for the user to paste into a shell. */
public final class ShellCommand {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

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
      text.append(quote(word));
    }
    return this;
  }

  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
