package dev.tieout.core.access;

import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import org.jspecify.annotations.Nullable;

/** One figure for each group. With no column, it is the count of rows. */
public record Total(Operation operation, @Nullable Column column) {
  public static final Total ROWS = new Total(Operation.COUNT, null);
  public static final String SUM_TYPE_NAME = "sum";

  /** The aggregates that can be merged across groups. Text is ordered by code point. */
  public enum Operation {
    COUNT,
    SUM,
    MIN,
    MAX
  }

  /** The type in which the figure is read. */
  public ColumnType type() {
    if (column == null || operation == Operation.COUNT) {
      return ColumnType.of(Kind.INTEGER, "count");
    }
    if (operation == Operation.SUM) {
      return ColumnType.of(column.type().floating() ? Kind.DOUBLE : Kind.DECIMAL, SUM_TYPE_NAME);
    }
    return column.type();
  }
}
