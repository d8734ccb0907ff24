package dev.tieout.core.suite;

/**
 * An error or warning about one place in a file.
 *
 * @param line counted from 1; 0 where no line applies
 * @param field a path such as {@code reconciliations.orders.mode}; empty where none applies
 */
public record Problem(String file, int line, String field, String message) {

  /** The field and the message, which read the same wherever the suite was checked. */
  public String withoutFile() {
    return field.isEmpty() ? message : field + ": " + message;
  }

  @Override
  public String toString() {
    return file + (line > 0 ? ":" + line : "") + ": " + withoutFile();
  }
}
