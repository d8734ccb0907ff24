package dev.tieout.cli;

/** The command cannot be carried out as it was given, and nothing ran. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal(String message) {
    super(message);
  }
}
