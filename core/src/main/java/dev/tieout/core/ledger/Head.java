package dev.tieout.core.ledger;

/** The end of a chain: its last entry's number, counted from 1, and hash. */
public record Head(long sequence, String hash) {
  public static final Head EMPTY = new Head(0, "0".repeat(64));
}
