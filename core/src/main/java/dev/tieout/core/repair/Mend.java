package dev.tieout.core.repair;

import dev.tieout.core.writing.Write;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row that is to be made equal to the source's, and what became of that. */
final class Mend {
  final RepairedTable table;
  final List<@Nullable String> key;

  /** As they were read; null where the side has no such row. */
  final RowStore.@Nullable Slot source;

  final RowStore.@Nullable Slot target;

  /** Whether the source's {@code where} lets its row through. */
  final boolean sourcePasses;

  /** The columns that get the source's values. */
  final BitSet written;

  /** Whether it waits for rows that wait for it. */
  boolean inCycle;

  /** How many of its moves found their row, and how many did not. */
  int hits;

  int misses;

  /** The stored values once all is written. */
  RowStore.@Nullable Slot readBack;

  Mend(
      RepairedTable table,
      List<@Nullable String> key,
      RowStore.@Nullable Slot source,
      RowStore.@Nullable Slot target,
      boolean sourcePasses,
      BitSet written) {
    this.table = table;
    this.key = key;
    this.source = source;
    this.target = target;
    this.sourcePasses = sourcePasses;
    this.written = written;
  }

  Write.Verb verb() {
    return source == null
        ? Write.Verb.DELETE
        : target == null ? Write.Verb.INSERT : Write.Verb.UPDATE;
  }

  String name() {
    return table.nameOf(key);
  }
}
