package dev.tieout.core.suite.document;

import org.jspecify.annotations.Nullable;

/**
 * Where a value is written. The path is kept as a chain, so that a long key is not copied into
 * everything below it.
 *
 * @param step a key, or an index in brackets; empty at the top
 */
public record Place(String file, int line, @Nullable Place parent, String step) {

  /** A file as a whole, or a flag of the command line. */
  public static Place of(String file) {
    return new Place(file, 0, null, "");
  }

  /** The place of a key that is not written, on the line of the mapping that lacks it. */
  public Place child(String key) {
    return child(key, line);
  }

  Place child(String childStep, int childLine) {
    return new Place(file, childLine, this, childStep);
  }

  /** The path from the top, such as {@code comparison.columns[0].column}. */
  public String field() {
    String above = parent == null ? "" : parent.field();
    String separator = above.isEmpty() || step.startsWith("[") ? "" : ".";
    return above + separator + Problems.shorten(step);
  }
}
