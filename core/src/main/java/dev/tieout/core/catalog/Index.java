package dev.tieout.core.catalog;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A valid index, or the key that it serves.
 *
 * @param operands the columns that only its expressions read, as far as the engine tells
 * @param partial whether it holds only the rows that meet a condition
 */
public record Index(List<String> columns, List<String> operands, Role role, boolean partial) {
  /** Stands for a column where the index is on expressions. */
  public static final String EXPRESSION = "(expression)";

  /** The strongest first. */
  public enum Role {
    PRIMARY,
    UNIQUE,
    /** On the words of a text. */
    FULL_TEXT,
    PLAIN
  }

  public boolean isKey() {
    return role == Role.PRIMARY || role == Role.UNIQUE;
  }

  /** Its columns, and then those that its expressions read. */
  public List<String> read() {
    return Stream.concat(columns.stream(), operands.stream())
        .filter(name -> !name.equals(EXPRESSION))
        .toList();
  }

  /** Whether this index, of the same table, does the other's work. */
  public boolean standsFor(Index wanted) {
    if (partial && !wanted.partial) {
      return false;
    }
    if (wanted.isKey()) {
      return isKey()
          && Set.copyOf(columns).equals(Set.copyOf(wanted.columns))
          && (wanted.operands.isEmpty()
              || Set.copyOf(operands).equals(Set.copyOf(wanted.operands)));
    }
    // Each engine searches words in its own way, so only the columns can be compared.
    if (wanted.role == Role.FULL_TEXT || role == Role.FULL_TEXT) {
      return (wanted.role == Role.FULL_TEXT || !wanted.operands.isEmpty())
          && read().stream().limit(wanted.read().size()).toList().containsAll(wanted.read());
    }
    return Collections.indexOfSubList(columns, wanted.columns) == 0
        && operands.containsAll(wanted.operands);
  }

  /** Those that identify a row: the primary key first, then the shortest. */
  public static List<UniqueKey> keysAmong(List<Index> indexes) {
    return indexes.stream()
        .filter(index -> index.isKey() && !index.partial && !index.columns.contains(EXPRESSION))
        .sorted(Comparator.comparing(Index::role).thenComparingInt(index -> index.columns.size()))
        .map(index -> new UniqueKey(index.columns))
        .distinct()
        .toList();
  }
}
