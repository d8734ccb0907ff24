package dev.tieout.cli.terminal;

/** The command was sound, but could not be finished. */
public final class Breakdown extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Breakdown(String message) {
    super(message);
  }
}
