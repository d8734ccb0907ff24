package dev.tieout.core.verdict;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.json.Json;
import dev.tieout.core.json.Labelled;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that covers every difference in a column, or every row that one side lacks. Zero dates
 * have one of their own. It reveals no cell's value.
 *
 * @param kind {@code MODIFIED} for a column; otherwise which rows are missing
 * @param column for missing rows, the key column of their range
 * @param description the pattern in words
 * @param setting the YAML that would accept the differences, to add to the reconciliation
 * @param remedies the keys of {@code comparison} in that setting, and then others that would do too
 */
public record Explanation(
    RowFinding.Kind kind,
    String column,
    long rows,
    Pattern pattern,
    String description,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String setting,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> remedies) {

  public static Explanation ofColumn(
      String column, long rows, Pattern pattern, String description, List<String> remedies) {
    return new Explanation(
        RowFinding.Kind.MODIFIED,
        column,
        rows,
        pattern,
        description,
        remedies.isEmpty() ? null : settingOf(Map.of(column, remedies.get(0))),
        remedies);
  }

  /** Several settings as one, since a reconciliation takes {@code comparison} only once. */
  public static Optional<String> combinedSetting(List<Explanation> explanations) {
    List<Explanation> accepted =
        explanations.stream().filter(each -> !each.remedies.isEmpty()).toList();
    Map<String, String> byColumn = new LinkedHashMap<>();
    accepted.forEach(
        each ->
            byColumn.merge(each.column, each.remedies.get(0), (some, more) -> some + ", " + more));
    return accepted.size() > 1 ? Optional.of(settingOf(byColumn)) : Optional.empty();
  }

  private static String settingOf(Map<String, String> keysByColumn) {
    return keysByColumn.entrySet().stream()
        .map(
            entry -> {
              String name = entry.getKey();
              return "{column: "
                  + (name.matches("(?i)(?!null$)[a-z_]\\w*") ? name : Json.write(name))
                  + ", "
                  + entry.getValue()
                  + "}";
            })
        .collect(joining(", ", "comparison: {columns: [", "]}"));
  }

  /** Where several fit, the first is reported. */
  public enum Pattern implements Labelled {
    NULL_VS_EMPTY,
    LETTER_CASE,
    PADDING,
    CASE_AND_PADDING,
    CHARACTER_SET,
    ROUNDING,
    TRUNCATION,
    TIME_SHIFT,
    ZERO_DATE,
    KEY_RANGE
  }
}
