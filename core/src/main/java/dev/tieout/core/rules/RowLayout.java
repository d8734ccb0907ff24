package dev.tieout.core.rules;

import dev.tieout.core.side.Side;
import java.util.List;

/**
 * The compared columns of a row: the key in its own order, then the rest in the source's.
 *
 * @param keyCount all the columns where the suite names no key
 * @param keyed whether the suite names a key
 */
public record RowLayout(List<ColumnPair> columns, int keyCount, boolean keyed) {
  public List<ColumnPair> keys() {
    return columns.subList(0, keyCount);
  }

  public List<Column> toRead(Side side) {
    return columns.stream().map(pair -> pair.toRead(side)).toList();
  }

  /** Whether the column of some pair can hold digits that its rule drops. */
  public boolean mayLoseDigits() {
    return columns.stream().anyMatch(pair -> pair.rule().finer() != null);
  }
}
