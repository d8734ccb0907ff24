package dev.tieout.core.writing;

import dev.tieout.core.catalog.UniqueKey;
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
    return UniqueKey.anyWithin(
        table.keys(), key.stream().map(held -> held.column().name()).toList());
  }

  /** A value in its column. */
  public record Held(TargetColumn column, Cell cell) {}
}
