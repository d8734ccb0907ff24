package dev.tieout.cli;

/** The command was sound, but could not be finished. */
final class Breakdown extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Breakdown(String message) {
    super(message);
  }
}
