package dev.tieout.core.repair;

import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.WrittenKey;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.KeyValue;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.Write;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a mismatch again, and works out what makes each equal to the source's. */
final class TableRepair {
  final RepairedTable table;
  final List<Move> moves = new ArrayList<>();

  /** Rows that differ, and that no statement mends. */
  final Map<Skip, Long> left = new EnumMap<>(Skip.class);

  private final Sides sides;
  private final RowStore store;
  private final RepairOptions options;
  private final Both<Boolean> hidesStrangers;

  /** Most rows share their columns with others. */
  private final Map<BitSet, BitSet> shapes = new HashMap<>();

  TableRepair(RepairedTable table, Sides sides, RowStore store, RepairOptions options) {
    this.table = table;
    this.sides = sides;
    this.store = store;
    this.options = options;
    hidesStrangers = Both.from(side -> table.hidesStrangers(side, sides.on(side)));
    RowsByKey.inBatches(
        Uncheck.get(table.mismatch.keys()).stream().map(this::key).distinct().toList(), this::plan);
  }

  /** A column may have been widened since the run, which changes its compared text. */
  private List<@Nullable String> key(Map<String, @Nullable String> found) {
    Map<String, KeyValue> written = new HashMap<>();
    found.forEach((column, text) -> written.put(column, new KeyValue(text)));
    List<@Nullable String> key = WrittenKey.comparedText(written, table.layout.keys());
    if (key == null) {
      throw table.mismatch.refuse("its key has changed since the run");
    }
    return key;
  }

  /** The target is read first: a newer value that reaches it later then stops the statement. */
  private void plan(List<List<@Nullable String>> keys) {
    Map<List<@Nullable String>, RowStore.Slot> targets = read(Side.TARGET, keys);
    Map<List<@Nullable String>, RowStore.Slot> sources = read(Side.SOURCE, keys);
    Both<Predicate<List<@Nullable String>>> passing =
        Both.from(side -> table.rows.on(side).passing(sides.on(side), keys));
    for (List<@Nullable String> key : keys) {
      for (Side side : Side.values()) {
        if (hidesStrangers.on(side)
            && side.of(sources, targets).containsKey(key)
            && !passing.on(side).test(key)) {
          throw new RepairRefused(
              table.nameOf(key)
                  + ": the "
                  + side
                  + " has this key only outside its where, and no unique index says that it is the same row; add the filter's columns to key_columns");
        }
      }
      plan(key, sources.get(key), targets.get(key), Both.from(side -> passing.on(side).test(key)));
    }
  }

  private Map<List<@Nullable String>, RowStore.Slot> read(
      Side side, List<List<@Nullable String>> keys) {
    return table
        .rows
        .on(side)
        .read(
            sides.on(side),
            keys,
            store,
            key -> {
              throw new RepairRefused(
                  table.nameOf(key)
                      + ": the key is not unique in the "
                      + side
                      + ", so it is not known which row to mend");
            });
  }

  private void plan(
      List<@Nullable String> key,
      RowStore.@Nullable Slot source,
      RowStore.@Nullable Slot target,
      Both<Boolean> passes) {
    if (source == null) {
      if (target != null && options.deletes()) {
        table.check(Write.Verb.DELETE, options);
        Mend mend = new Mend(table, key, null, target, false, shared(new BitSet()));
        moves.add(
            new Move(
                mend,
                store.put(table.rows.target().stored(store.get(target))),
                null,
                mend.written,
                true));
      } else if (target != null) {
        left.merge(Skip.ONLY_IN_TARGET, 1L, Long::sum);
      }
      return;
    }
    List<Cell> from = store.get(source);
    List<Cell> to = target == null ? List.of() : store.get(target);
    BitSet differing = new BitSet();
    if (target == null) {
      differing.set(0, table.layout.columns().size());
    } else {
      differing = table.differing(from, to, new BitSet());
    }
    BitSet written = shared(table.writable(differing));
    if (written.isEmpty()) {
      if (!differing.isEmpty() || !passes.source().equals(passes.target())) {
        left.merge(differing.isEmpty() ? Skip.FILTERED : Skip.GENERATED, 1L, Long::sum);
      }
      return;
    }
    table.check(target == null ? Write.Verb.INSERT : Write.Verb.UPDATE, options);
    BitSet lost = table.differing(from, table.predicted(from, differing, to), written);
    lost.and(written);
    if (!lost.isEmpty()) {
      throw table.wouldNotKeep(key, lost.nextSetBit(0));
    }
    List<Cell> before = target == null ? List.of() : table.rows.target().stored(to);
    // Of a new row's other columns, only NULL can be foretold.
    List<Cell> after =
        new ArrayList<>(
            target == null ? Collections.nCopies(table.columns.size(), Cell.Null.NULL) : before);
    (target == null ? differing : written)
        .stream().forEach(column -> after.set(column, table.valueFor(from, column)));
    moves.add(
        new Move(
            new Mend(table, key, source, target, passes.source(), written),
            target == null ? null : store.put(before),
            store.put(after),
            written,
            true));
  }

  private BitSet shared(BitSet columns) {
    return shapes.computeIfAbsent(columns, first -> first);
  }
}
