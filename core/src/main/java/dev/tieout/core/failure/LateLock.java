package dev.tieout.core.failure;

/** A query met a lock after its first rows, so all of its task has to start again. */
public final class LateLock extends Failure {
  private final long tries;

  /** The message is for when so many tries have met it. */
  public LateLock(String message, long tries) {
    super(Kind.BARRED, message);
    this.tries = tries;
  }

  public long tries() {
    return tries;
  }
}
