package dev.tieout.core.access;

import dev.tieout.core.rules.Column;
import org.jspecify.annotations.Nullable;

/**
 * A test of one column, in its own type and in its own database's order.
 *
 * @param column null for the number of the page on which the row is stored
 * @param mark as compared text
 */
public record Bound(@Nullable Column column, Place place, String mark) {
  /** Where a value stands to the mark. */
  public enum Place {
    BELOW,
    AT_LEAST,
    AT,
    ABOVE,
    NULL
  }
}
