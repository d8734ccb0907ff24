package dev.tieout.core.failure;

/** A database could not be connected to. */
public final class Unreachable extends Failure {

  /** What stood in the way, where the user can do something about it. */
  public enum Reason {
    CERTIFICATE,
    PASSWORD,
    OTHER
  }

  private final Reason reason;

  public Unreachable(Kind kind, Reason reason, String message) {
    super(kind, message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
