package dev.tieout.core.plan;

import dev.tieout.core.json.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * A pair of columns and how it would be compared.
 *
 * @param comparedAt the precision in words; null where the suite asks for one that it cannot have
 * @param exactFails why {@code exact} would be refused; null where it would not
 */
public record ColumnPreview(
    String source,
    String sourceType,
    String target,
    String targetType,
    Role role,
    @Nullable String comparedAt,
    @Nullable String exactFails) {

  /** What the column is compared as. */
  public enum Role implements Labelled {
    KEY,
    VALUE,
    GROUP,
    MEASURE
  }
}
