package dev.tieout.engines.sql;

/**
 * The literals that a dialect adds to find rows by a key of any type. By giving them it vouches
 * that a date, a decimal or a text equals the literal of the value that was read from it.
 */
public interface KeyLiterals {
  String binary(String hex);

  /** Whether a column can be compared with text that its character set lacks. */
  default boolean comparesAnyText() {
    return true;
  }

  /** An instant from its compared text, whatever the session's time zone. */
  default String instant(String utc) {
    return "TIMESTAMP WITH TIME ZONE '" + utc + "+00:00'";
  }
}
