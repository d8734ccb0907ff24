package dev.tieout.core.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a reconciliation would be compared, as far as its columns' names and types tell.
 *
 * @param error why a run would fail
 * @param warnings those that the suite check could not give
 */
public record Preview(
    String name, @Nullable String error, List<String> warnings, List<ColumnPreview> columns) {

  public static Preview failed(String name, String error) {
    return new Preview(name, error, List.of(), List.of());
  }
}
