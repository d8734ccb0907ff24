package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;
import java.util.Locale;

/** One function of one source column, or {@code COUNT(*)}. */
public record Measure(String column, Function function) {
  public static final String ALL_ROWS = "*";

  /** An SQL aggregate function; {@link #name()} is its SQL name. */
  public enum Function implements Labelled {
    SUM,
    COUNT,
    AVG,
    MIN,
    MAX;

    @Override
    public String label() {
      return name();
    }
  }

  public boolean countsRows() {
    return column.equals(ALL_ROWS);
  }

  /** The name in reports, such as {@code _measure_sum_amount}. */
  public String alias() {
    String subject = countsRows() ? "all" : column;
    return "_measure_" + function.name().toLowerCase(Locale.ROOT) + "_" + subject;
  }

  /** The name in thresholds, such as {@code SUM(amount)}. */
  public String rendered() {
    return function.name() + "(" + column + ")";
  }

  /** Whether the text is this measure's rendered name, whatever its case and spacing. */
  boolean hasName(String text) {
    return comparable(text).equals(comparable(rendered()));
  }

  /** The one form of a rendered name, for looking it up. */
  public static String comparable(String name) {
    return name.replace(" ", "").toLowerCase(Locale.ROOT);
  }
}
