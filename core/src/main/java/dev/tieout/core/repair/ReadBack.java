package dev.tieout.core.repair;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.Transaction;
import dev.tieout.core.writing.Write;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a table's rows again within the transaction, and fails unless each is what was meant. */
final class ReadBack {
  private final TableRepair repair;
  private final RepairedTable table;
  private final Transaction transaction;
  private final RowStore store;
  private final boolean shared;
  private final List<Mend> mended = new ArrayList<>();
  private final Map<Skip, Long> skipped;

  /** {@code shared} if another reconciliation of the repair writes the same table. */
  ReadBack(TableRepair repair, Transaction transaction, RowStore store, boolean shared) {
    this.repair = repair;
    this.table = repair.table;
    this.transaction = transaction;
    this.store = store;
    this.shared = shared;
    skipped = new EnumMap<>(repair.left);
  }

  RepairTally check() {
    RowsByKey.inBatches(repair.moves.stream().map(Move::mend).toList(), this::check);
    return RepairTally.of(repair, mended, skipped);
  }

  private void check(List<Mend> mends) {
    List<List<@Nullable String>> keys = mends.stream().map(mend -> mend.key).toList();
    Map<List<@Nullable String>, RowStore.Slot> rows =
        table
            .rows
            .target()
            .read(
                transaction,
                keys,
                store,
                key -> {
                  throw new Failure(table.nameOf(key) + ": the target now has this key twice");
                });
    Predicate<List<@Nullable String>> passing = table.rows.target().passing(transaction, keys);
    for (Mend mend : mends) {
      RowStore.Slot now = rows.get(mend.key);
      if (mend.misses > 0) {
        checkMissed(mend, now);
      } else {
        checkWritten(mend, now, passing.test(mend.key));
        mended.add(mend);
      }
    }
  }

  private void checkMissed(Mend mend, RowStore.@Nullable Slot now) {
    if (mend.hits > 0 || store.same(mend.target, now)) {
      throw new Failure(
          mend.name()
              + ": the row is as expected, but the target did not "
              + mend.verb().name().toLowerCase(Locale.ROOT)
              + " it; "
              + (mend.verb() == Write.Verb.DELETE && !table.target.references().isEmpty()
                  ? "the delete would now cascade to other rows, or "
                  : "")
              + "a trigger, a rule or a policy stands in the way");
    }
    boolean agrees =
        (mend.source == null || now == null)
            ? (mend.source == null && now == null)
            : table.differing(store.get(mend.source), store.get(now), new BitSet()).isEmpty();
    if (!shared || !agrees) {
      skipped.merge(Skip.CHANGED, 1L, Long::sum);
    }
  }

  private void checkWritten(Mend mend, RowStore.@Nullable Slot now, boolean passes) {
    if (mend.source == null || now == null) {
      if (mend.source != null || now != null) {
        throw new Failure(
            mend.name()
                + (now == null
                    ? ": the target did not keep the row under this key"
                    : ": the target still has the row after its delete"));
      }
      return;
    }
    List<Cell> row = store.get(now);
    BitSet differing = table.differing(store.get(mend.source), row, mend.written);
    BitSet lost = table.writable(differing);
    if (!lost.isEmpty()) {
      throw table.didNotKeep(mend.key, lost.nextSetBit(0));
    }
    if (!differing.isEmpty() || passes != mend.sourcePasses) {
      skipped.merge(differing.isEmpty() ? Skip.FILTERED : Skip.GENERATED, 1L, Long::sum);
    }
    mend.readBack = store.put(table.rows.target().stored(row));
  }
}
