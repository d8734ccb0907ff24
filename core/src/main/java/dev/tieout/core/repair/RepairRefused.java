package dev.tieout.core.repair;

/** The repair would be unsafe or cannot be worked out, and nothing was written. */
public final class RepairRefused extends RuntimeException {
  public RepairRefused(String message) {
    super(message);
  }
}
