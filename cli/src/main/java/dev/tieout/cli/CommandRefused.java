package dev.tieout.cli;

/** The command cannot be carried out as it was given, and nothing ran. */
final class CommandRefused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommandRefused(String message) {
    super(message);
  }
}
