package dev.tieout.localstack;

/** A reason why a local server cannot run, worded for the user. */
public final class StackException extends RuntimeException {
  public StackException(String message) {
    super(message);
  }

  public StackException(String message, Throwable cause) {
    super(message, cause);
  }
}
