package dev.tieout.core.plan;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.suite.AggregateThresholds;
import dev.tieout.core.suite.Measure;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures to compare by group.
 *
 * @param layer {@code count} or {@code numeric}
 * @param hierarchy whether each column is a level; otherwise all of them group at once
 */
public record Grouping(
    String layer,
    List<ColumnPair> columns,
    boolean hierarchy,
    List<Figure> figures,
    AggregateThresholds thresholds) {
  public static final String COUNT_LAYER = "count";
  public static final String NUMERIC_LAYER = "numeric";
  public static final String HASH_LAYER = "hash";

  /** A measure with its columns; {@code COUNT(*)} has none. */
  public record Figure(Measure measure, @Nullable ColumnPair column) {
    public boolean numeric() {
      return column == null || column.rule().numeric();
    }

    public boolean addsFloats() {
      Measure.Function function = measure.function();
      return (function == Measure.Function.SUM || function == Measure.Function.AVG)
          && column != null
          && !column.both(type -> !type.floating());
    }
  }

  public int firstLevel() {
    return hierarchy ? Math.min(1, columns.size()) : columns.size();
  }

  /** The columns that are grouped by or measured. */
  public List<ColumnPair> pairs() {
    return Stream.concat(
            columns.stream(), figures.stream().map(Figure::column).filter(Objects::nonNull))
        .toList();
  }
}
