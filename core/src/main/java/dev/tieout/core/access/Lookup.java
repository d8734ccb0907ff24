package dev.tieout.core.access;

import java.util.List;

/**
 * A query for people that shows some rows, in parts, so that those of several tasks can be joined.
 *
 * @param rows one condition for each key that was asked for
 */
public record Lookup(String head, List<String> rows, String separator, String tail) {

  /** The query for these conditions, which may come from other lookups of the same relation. */
  public String text(List<String> conditions) {
    return head + String.join(separator, conditions.stream().distinct().toList()) + tail;
  }
}
