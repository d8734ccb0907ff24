package dev.tieout.cli.terminal;

/** The command was sound, but could not be finished. */
public final class Breakdown extends RuntimeException {

  public Breakdown(String message) {
    super(message);
  }
}
