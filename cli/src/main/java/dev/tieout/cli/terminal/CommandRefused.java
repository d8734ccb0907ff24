package dev.tieout.cli.terminal;

import java.util.function.Supplier;

/** The command cannot be carried out as it was given, and nothing ran. */
public final class CommandRefused extends RuntimeException {

  public CommandRefused(String message) {
    super(message);
  }

  /** What the reader gives. Where it finds an argument illegal, so is the command. */
  public static <T> T unlessValid(String lead, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      throw new CommandRefused(lead + e.getMessage());
    }
  }
}
