package dev.tieout.engines.duckdb.cells;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.failure.UnclearFile.Remedy;
import dev.tieout.core.rules.ColumnType.Kind;
import java.util.List;
import java.util.stream.Stream;

/**
 * How dates are written, beside ISO 8601, which is always read. A value is a timestamp, in UTC
 * where the cell has an offset.
 *
 * @param pattern as {@code strptime} takes it; empty for ISO 8601 alone
 */
record DateSpelling(String pattern) implements Spelling {
  static final DateSpelling ISO = new DateSpelling("");
  static final List<DateSpelling> COMMON =
      Stream.of(
              "%d/%m/%Y",
              "%m/%d/%Y",
              "%d.%m.%Y",
              "%d-%m-%Y",
              "%m-%d-%Y",
              "%Y/%m/%d",
              "%Y.%m.%d",
              "%d-%b-%Y",
              "%d %b %Y",
              "%b %d, %Y",
              "%d %B %Y",
              "%B %d, %Y")
          .map(DateSpelling::new)
          .toList();

  static final String CLOCK = "\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?";
  static final String ISO_DATE = "\\d{4}-\\d\\d?-\\d\\d?";
  static final String WITH_OFFSET = ISO_DATE + "[T ]" + CLOCK + " ?(Z|UTC|[-+]\\d\\d(:?\\d\\d)?)";

  private static final List<String> TIMES =
      List.of("", " %H:%M:%S", " %H:%M", " %H:%M:%S.%f", " %I:%M:%S %p", " %I:%M %p");

  @Override
  public String value(CellColumn column) {
    if (!pattern.isEmpty()) {
      return anyForm(column);
    }
    String usual =
        column.wanted().kind() == Kind.DATE ? ISO_DATE : ISO_DATE + "([T ]" + CLOCK + ")?";
    return column.shortCut(usual, "TRY_CAST(" + column.cell() + " AS TIMESTAMP)", anyForm(column));
  }

  /** The pattern comes first, as one such as %Y-%d-%m looks like ISO 8601. */
  private String anyForm(CellColumn column) {
    String wallClock = column.shaped(ISO_DATE + "([T ]" + CLOCK + ")?|-?infinity");
    // DuckDB takes an offset only right after the seconds.
    String instant =
        "regexp_replace(regexp_replace(%s, '^([^:]*:\\d\\d)([^:])', '\\1:00\\2'), ' ?(Z|UTC)$| ([-+])', '\\2')"
            .formatted(column.shaped(WITH_OFFSET));
    String moment =
        "coalesce(%sTRY_CAST(%s AS TIMESTAMP), CAST(TRY_CAST(%s AS TIMESTAMPTZ) AS TIMESTAMP))"
            .formatted(pattern.isEmpty() ? "" : byPattern(column) + ", ", wallClock, instant);
    return column.wanted().kind() == Kind.DATE
        ? "CASE WHEN %1$s = date_trunc('day', %1$s) THEN %1$s END".formatted(moment)
        : moment;
  }

  @Override
  public Remedy remedy() {
    String first = pattern.startsWith("%m") ? "month" : "day";
    return new Remedy("If the " + first + " comes first", "date_format", pattern);
  }

  /** %Y would take 24 for the year 24, and any pattern takes words such as epoch. */
  private String byPattern(CellColumn column) {
    boolean timed = pattern.matches("(?s).*%-?[HI].*");
    String patterns =
        (timed ? Stream.of("") : TIMES.stream())
            .map(time -> "'" + (pattern + time).replace("'", "''") + "'")
            .collect(joining(", "));
    String text = column.shaped(pattern.contains("%Y") ? "[^:]*\\d{4}.*" : ".*\\d.*");
    return "CAST(try_strptime(" + text + ", [" + patterns + "]) AS TIMESTAMP)";
  }
}
