package dev.tieout.engines.query;

import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.engines.spi.Dialect;

/** Writes the condition on a column that a loader marks rows with, whatever type it was given. */
public record MarkSql(Dialect dialect, Column mark) {
  /** Later than any real end, and within the years that nanoseconds can count. */
  private static final String NEVER = "2200-01-01";

  public String keeping(Catalog.Current current) {
    String name = dialect.quote(mark.name());
    ColumnType type = mark.type();
    String test =
        switch (current) {
          case UNLESS_TRUE, UNLESS_FALSE -> {
            boolean kept = current == Catalog.Current.UNLESS_FALSE;
            yield type.numeric() || type.kind() == ColumnType.Kind.BITS
                ? dialect.asNumber(name, type) + (kept ? " <> 0" : " = 0")
                : "LOWER(TRIM("
                    + dialect.asText(name, type)
                    + ")) NOT IN "
                    + (kept
                        ? "('false', 'f', 'no', 'n', '0', '0.0')"
                        : "('true', 't', 'yes', 'y', '1', '1.0')");
          }
          case IF_NULL -> type.textual() ? name + " = ''" : "";
          case IF_UNENDED ->
              type.dated()
                  ? dialect.inTimeOrder(name)
                      + " >= "
                      + dialect.inTimeOrder(dialect.timeLiteral(NEVER + " 00:00:00"))
                  : type.textual() ? name + " LIKE '_999-%' OR " + name + " LIKE '%/9999%'" : "";
        };
    return test.isEmpty() ? name + " IS NULL" : "(" + name + " IS NULL OR " + test + ")";
  }
}
