package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.json.Labelled;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that covers every difference in a column, or every row that one side lacks. It reveals
 * no cell's value.
 *
 * @param kind {@code MODIFIED} for a column; otherwise which rows are missing
 * @param column for missing rows, the key column of their range
 * @param description the pattern in words
 * @param setting the YAML that would accept the differences, to add to the reconciliation
 */
public record Explanation(
    RowFinding.Kind kind,
    String column,
    long rows,
    Pattern pattern,
    String description,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String setting) {

  private static final String BEFORE_COLUMNS = "comparison: {columns: [";
  private static final String AFTER_COLUMNS = "]}";

  /** The setting with these entries of {@code comparison.columns}. */
  public static String settingOf(List<String> columns) {
    return BEFORE_COLUMNS + String.join(", ", columns) + AFTER_COLUMNS;
  }

  /** Several settings as one, since a reconciliation takes {@code comparison} only once. */
  public static Optional<String> combinedSetting(List<Explanation> explanations) {
    List<String> columns =
        explanations.stream()
            .map(Explanation::setting)
            .filter(setting -> setting != null && setting.startsWith(BEFORE_COLUMNS))
            .map(
                setting ->
                    setting.substring(
                        BEFORE_COLUMNS.length(), setting.length() - AFTER_COLUMNS.length()))
            .toList();
    return columns.size() > 1 ? Optional.of(settingOf(columns)) : Optional.empty();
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
    KEY_RANGE;
  }
}
