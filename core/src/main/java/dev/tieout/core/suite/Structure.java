package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code mode: structure} passes over.
 *
 * @param comparedTables the source tables that the suite's other reconciliations read; null if it
 *     has no others
 */
public record Structure(Choices choices, @Nullable List<String> comparedTables) {

  /** A {@code structure} block. */
  public record Choices(
      @Key("Only these tables; * is a wildcard.") List<String> includeTables,
      @Key("Tables to leave out; * is a wildcard.") List<String> excludeTables,
      @Key("Columns of any table to leave out; * is a wildcard.") List<String> excludeColumns,
      @Key("Kinds of finding to leave out.") List<Kind> ignore) {
    public static final Choices NONE = new Choices(List.of(), List.of(), List.of(), List.of());
  }

  /** What a target's structure can lack, the worst first. */
  public enum Kind implements Labelled {
    TABLE_MISSING,
    COLUMN_MISSING,
    SEQUENCE_BEHIND,
    KEY_MISSING,
    COLUMN_NARROWER,
    FOREIGN_KEY_MISSING,
    NULLABILITY,
    DEFAULT_MISSING,
    INDEX_MISSING,
    TABLE_EXTRA,
    COLUMN_EXTRA;

    /** Those that an engine over files cannot have. */
    public static final Set<Kind> OF_CONSTRAINTS =
        Set.of(KEY_MISSING, INDEX_MISSING, FOREIGN_KEY_MISSING, DEFAULT_MISSING, NULLABILITY);

    public boolean isFault() {
      return this != TABLE_EXTRA && this != COLUMN_EXTRA;
    }
  }
}
