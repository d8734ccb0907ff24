package dev.tieout.core.repair;

import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.Write;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One statement, as the stored values of its row before and after it. A mend is one move, or two
 * where rows wait for each other.
 *
 * @param columns those that it sets
 * @param last whether it leaves the row as it is to stay
 */
record Move(
    Mend mend,
    RowStore.@Nullable Slot before,
    RowStore.@Nullable Slot after,
    BitSet columns,
    boolean last) {
  Write.Verb verb() {
    return after == null
        ? Write.Verb.DELETE
        : before == null ? Write.Verb.INSERT : Write.Verb.UPDATE;
  }

  RepairedTable table() {
    return mend.table;
  }

  long bytes() {
    return (before == null ? 0L : before.length()) + (after == null ? 0 : after.length());
  }

  /** The move that takes this one back. */
  Move inverse(RowStore store) {
    BitSet all = new BitSet();
    all.set(0, table().columns.size());
    return new Move(
        mend, asWritten(store), before, after == null ? table().writable(all) : columns, true);
  }

  /** The row after this move, with what the target itself put in it, if it has been read back. */
  private RowStore.@Nullable Slot asWritten(RowStore store) {
    RowStore.Slot readBack = mend.readBack;
    if (readBack == null || after == null) {
      return after;
    }
    if (last) {
      return readBack;
    }
    List<Cell> row = store.get(readBack);
    Collections.copy(row, store.get(after).subList(0, table().layout.columns().size()));
    return store.put(row);
  }

  Write write(RowStore store) {
    List<Cell> old = before == null ? List.of() : store.get(before);
    List<Cell> fresh = after == null ? List.of() : store.get(after);
    int keys = table().layout.keyCount();
    // An update leaves the columns that are not compared alone, so they may change.
    int guarded = verb() == Write.Verb.UPDATE ? table().layout.columns().size() : old.size();
    IntStream expected =
        IntStream.range(keys, old.size())
            .filter(
                column ->
                    (column < guarded || columns.get(column))
                        && !table().columns.get(column).isGenerated());
    return new Write(
        table().target,
        verb(),
        held(before == null ? fresh : old, IntStream.range(0, keys)),
        held(old, expected),
        after == null ? List.of() : held(fresh, columns.stream()));
  }

  private List<Write.Held> held(List<Cell> row, IntStream places) {
    return places
        .mapToObj(place -> new Write.Held(table().columns.get(place), row.get(place)))
        .toList();
  }
}
