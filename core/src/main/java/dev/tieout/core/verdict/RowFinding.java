package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.side.Side;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code count} rows under one key that differ in the same way.
 *
 * @param key compared text by column, in key order
 * @param columns the differing columns of a modified row
 * @param values both values of those columns, at the {@code detailed} level
 * @param accepted the reason for which the suite accepts the difference, if it does
 */
public record RowFinding(
    Kind kind,
    Map<String, @Nullable String> key,
    long count,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> columns,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, Values> values,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String accepted) {

  /** The one part of the key of a row that is known by a digest. */
  public static final String DIGEST = "row_digest";

  /** One side's values by column; null below the {@code detailed} level. */
  public @Nullable Map<String, @Nullable String> valuesOn(Side side) {
    if (values == null) {
      return null;
    }
    Map<String, @Nullable String> byColumn = new LinkedHashMap<>();
    values.forEach(
        (column, both) ->
            byColumn.put(column, side == Side.SOURCE ? both.source() : both.target()));
    return byColumn;
  }

  /** How a row differs. */
  public enum Kind {
    MODIFIED,
    MISSING_IN_TARGET,
    MISSING_IN_SOURCE
  }

  /** A column's compared text on each side. */
  public record Values(@Nullable String source, @Nullable String target) {}
}
