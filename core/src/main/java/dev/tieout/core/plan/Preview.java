package dev.tieout.core.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.schema.Survey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a reconciliation would be compared, as far as its columns' names and types tell.
 *
 * @param error why a run would fail
 * @param warnings those that the suite check could not give
 * @param survey what stands for the columns, if that was asked for
 * @param faults the keys that are known to cause an error
 */
public record Preview(
    String name,
    @Nullable String error,
    List<String> warnings,
    List<ColumnPreview> columns,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Survey survey,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Fault> faults) {

  /** What is wrong with one key of the reconciliation, such as {@code source.table}. */
  public record Fault(String field, String message) {}

  public static Preview of(String name, Survey survey) {
    String error = survey.obstacle() == null ? null : survey.obstacle().message();
    return new Preview(name, error, List.of(), List.of(), survey, List.of());
  }

  public static Preview failed(String name, String error) {
    return new Preview(name, error, List.of(), List.of(), null, List.of());
  }
}
