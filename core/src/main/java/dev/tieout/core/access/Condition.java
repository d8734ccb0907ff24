package dev.tieout.core.access;

import dev.tieout.core.rules.Column;
import java.util.List;

/**
 * A test of one column against values in compared text: {@code IN} takes any number of them, the
 * other operators one.
 *
 * <p>Trailing spaces do not count in a column of padded text.
 *
 * @param orNull whether NULL passes too
 */
public record Condition(Column column, Operator operator, List<String> values, boolean orNull) {

  /** The comparisons that a condition can make. */
  public enum Operator {
    BELOW,
    AT_MOST,
    AT_LEAST,
    ABOVE,
    IN
  }
}
