package dev.tieout.cli.terminal;

/** The command cannot be carried out as it was given, and nothing ran. */
public final class CommandRefused extends RuntimeException {

  public CommandRefused(String message) {
    super(message);
  }
}
