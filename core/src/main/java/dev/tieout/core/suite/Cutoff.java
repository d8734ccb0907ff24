package dev.tieout.core.suite;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out rows still in flight: derive each watermark, combine, truncate, add the offset, and
 * filter both sides.
 *
 * @param source null where only the target gives a watermark; {@code combine} is then TARGET
 * @param target null where only the source gives one; {@code combine} is then SOURCE
 * @param offset signed, and zero where the suite sets none
 * @param maxLag null for the default
 */
public record Cutoff(
    @Nullable Watermark source,
    @Nullable Watermark target,
    Combine combine,
    @Nullable Truncation truncate,
    Duration offset,
    Filter applySource,
    Filter applyTarget,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Lag maxLag) {

  /** How far the source may be ahead of the target: a span of time, or else a number of rows. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Lag(@Nullable Duration time, @Nullable Long rows) {
    @Override
    public String toString() {
      return time == null ? String.valueOf(rows) : Durations.format(time);
    }
  }

  /** Where a side's watermark comes from: the query if there is one, else the column. */
  public record Watermark(
      @Key("The column that holds the watermark.") @Nullable String column,
      @Key(value = "Which end of the column to take.", fallback = "MAX") Extreme aggregate,
      @Key("A query that gives one row with a column named watermark.") @Nullable String query) {}

  /** The rows kept on one side, in that side's own column name: column OPERATOR watermark. */
  public record Filter(String column, Operator operator) {}

  /** An end of a column; {@link #name()} is the SQL function. */
  public enum Extreme implements Labelled {
    MAX,
    MIN
  }

  /** Which of the two watermarks counts. */
  public enum Combine implements Labelled {
    MIN,
    MAX,
    SOURCE,
    TARGET
  }

  /** The calendar period to whose start a watermark is moved back. */
  public enum Truncation implements Labelled {
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR
  }

  /** A comparison with the watermark; {@link #label()} is its SQL. */
  public enum Operator implements Labelled {
    AT_MOST("<="),
    BELOW("<"),
    AT_LEAST(">="),
    ABOVE(">");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    @Override
    public String label() {
      return symbol;
    }
  }
}
