package dev.tieout.core.writing;

import dev.tieout.core.catalog.DeclaredType;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.rules.ColumnType;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column that a repair may write.
 *
 * @param sqlType as a cast would name it
 * @param field null where the catalog does not list the table
 */
public record TargetColumn(
    String name, ColumnType type, String sqlType, Filling filling, Schema.@Nullable Field field) {
  /** What the database itself puts in a column. */
  public enum Filling {
    NONE,
    /** A number for a row that comes without one. */
    IDENTITY,
    /** The time of each update that does not set it. */
    ON_UPDATE,
    /** Always its own value: no statement may set it. */
    GENERATED
  }

  public boolean isGenerated() {
    return filling == Filling.GENERATED;
  }

  public boolean mayBeNull() {
    return field == null || !Boolean.FALSE.equals(field.nullable());
  }

  /** The greatest length or whole number that it holds, if that is known. */
  public Optional<BigInteger> limit() {
    return Optional.ofNullable(field)
        .map(Schema.Field::type)
        .filter(DeclaredType::limitsKnown)
        .map(DeclaredType::largest);
  }
}
