package dev.tieout.core.catalog;

import java.util.Comparator;
import java.util.List;

/**
 * A valid index, or the key that it serves.
 *
 * @param partial whether it holds only the rows that meet a condition
 */
public record Index(List<String> columns, Role role, boolean partial) {
  /** Stands for a column where the index is on an expression, or on the words of a text. */
  public static final String EXPRESSION = "(expression)";

  /** The strongest first. */
  public enum Role {
    PRIMARY,
    UNIQUE,
    PLAIN
  }

  /** Those that identify a row: the primary key first, then the shortest. */
  public static List<UniqueKey> keysAmong(List<Index> indexes) {
    return indexes.stream()
        .filter(
            index ->
                index.role != Role.PLAIN && !index.partial && !index.columns.contains(EXPRESSION))
        .sorted(Comparator.comparing(Index::role).thenComparingInt(index -> index.columns.size()))
        .map(index -> new UniqueKey(index.columns))
        .distinct()
        .toList();
  }
}
