package dev.tieout.core.writing;

import dev.tieout.core.catalog.Index;
import dev.tieout.core.catalog.UniqueKey;
import java.util.List;
import java.util.Set;

/**
 * A table that a repair may write.
 *
 * @param name in parts, so that it means this table in any session of the database
 * @param references the foreign keys that lead to it, from any schema
 */
public record TargetTable(
    List<String> name,
    List<TargetColumn> columns,
    List<Index> indexes,
    List<Reference> references,
    Set<Trait> traits) {
  /** What limits a repair. */
  public enum Trait {
    VIEW,
    /** A failure would leave it half written. */
    NO_ROLLBACK,
    /** The user is not shown all tables, so some references may be missing. */
    HIDDEN_REFERENCES,
    /** A trigger may change a row as it is written. */
    REWRITES,
    /** Its rows may lie in tables that inherit from it. */
    HEIRS,
    /** It may remove another row to make room, unless a statement says not to. */
    REPLACES
  }

  /**
   * A foreign key of the table {@code child}.
   *
   * @param followsDelete whether the database may delete or change the child's rows with their
   *     parent
   */
  public record Reference(
      List<String> child,
      List<String> columns,
      List<String> referenced,
      boolean followsDelete,
      boolean followsUpdate,
      boolean deferrable) {}

  public List<UniqueKey> keys() {
    return Index.keysAmong(indexes);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public TargetColumn column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst().orElseThrow();
  }
}
