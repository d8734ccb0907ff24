package dev.tieout.core.writing;

import java.util.List;

/**
 * One guarded change of one row. It does nothing unless the row is as expected, or for an insert,
 * unless no row has the key.
 *
 * @param expected the row's other values before an update or a delete
 * @param values what an insert or an update sets
 */
public record Write(
    TargetTable table, Verb verb, List<Held> key, List<Held> expected, List<Held> values) {
  /** In the order that frees unique values before they are taken. */
  public enum Verb {
    DELETE,
    UPDATE,
    INSERT
  }

  /** Whether a unique index finds the row. */
  public boolean isIndexed() {
    List<String> names = key.stream().map(held -> held.column().name()).toList();
    return table.keys().stream().anyMatch(unique -> names.containsAll(unique.columns()));
  }

  /** A value in its column. */
  public record Held(TargetColumn column, Cell cell) {}
}
