package dev.tieout.core.repair;

import dev.tieout.core.access.KeyReader;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Side;
import dev.tieout.core.writing.Cell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads one side's rows by key. A row starts with the compared columns as the rules read them, and
 * goes on with whatever else it takes to have some columns as they are stored.
 */
final class RowsByKey {
  private static final int FIRST_BATCH = 1000;
  private static final int LARGEST_BATCH = 16_000;

  /** A lookup that takes longer is likely to scan the table, and so should be made less often. */
  private static final Duration SLOW = Duration.ofMillis(400);

  private final Side side;
  private final Relation relation;
  private final RowLayout layout;
  private final List<Integer> storedAt = new ArrayList<>();

  RowsByKey(Side side, Relation relation, RowLayout compared, List<Column> stored) {
    this.side = side;
    this.relation = relation;
    List<ColumnPair> columns = new ArrayList<>(compared.columns());
    List<Column> read = compared.toRead(side);
    for (Column column : stored) {
      storedAt.add(read.contains(column) ? read.indexOf(column) : columns.size());
      if (!read.contains(column)) {
        columns.add(new ColumnPair(column, column, Rule.of(Rule.Form.TEXT)));
      }
    }
    layout = new RowLayout(columns, compared.keyCount(), true);
  }

  static <T> void inBatches(List<T> all, Consumer<List<T>> work) {
    int size = FIRST_BATCH;
    for (int done = 0; done < all.size(); ) {
      List<T> batch = all.subList(done, Math.min(all.size(), done + size));
      long start = System.nanoTime();
      work.accept(batch);
      if (done > 0 && System.nanoTime() - start > SLOW.toNanos()) {
        size = Math.min(LARGEST_BATCH, 4 * size);
      }
      done += batch.size();
    }
  }

  /** The values of the stored columns. */
  List<Cell> stored(List<Cell> row) {
    return storedAt.stream().map(row::get).toList();
  }

  /** The rows with these keys, whatever the dataset's filter says. */
  Map<List<@Nullable String>, RowStore.Slot> read(
      KeyReader database,
      List<List<@Nullable String>> keys,
      RowStore store,
      Consumer<List<@Nullable String>> repeated) {
    Map<List<@Nullable String>, RowStore.Slot> rows = new HashMap<>();
    read(
        database,
        relation.whole(),
        layout,
        keys,
        (key, row) -> {
          if (rows.put(key, store.put(row)) != null) {
            repeated.accept(key);
          }
        });
    return rows;
  }

  /** Those of the keys whose row the dataset's {@code where} lets through, if they have one. */
  Predicate<List<@Nullable String>> passing(KeyReader database, List<List<@Nullable String>> keys) {
    if (relation.dataset().where() == null) {
      return key -> true;
    }
    Set<List<@Nullable String>> found = new HashSet<>();
    read(
        database,
        relation,
        new RowLayout(layout.keys(), layout.keyCount(), true),
        keys,
        (key, row) -> found.add(key));
    return found::contains;
  }

  private void read(
      KeyReader database,
      Relation rows,
      RowLayout columns,
      List<List<@Nullable String>> keys,
      BiConsumer<List<@Nullable String>, List<Cell>> wanted) {
    Set<List<@Nullable String>> asked = new HashSet<>(keys);
    List<Cell> row = new ArrayList<>();
    ValueSink cells = Cell.sink(row::add);
    RowSink keyText =
        ComparedText.sink(
            columns.keys(),
            side,
            key -> {
              if (asked.contains(key)) {
                wanted.accept(key, row);
              }
            });
    database.readKeys(
        rows,
        columns,
        Selection.all(side),
        keys,
        new RowSink() {
          @Override
          public ValueSink column(int index) {
            return cells;
          }

          @Override
          public void endRow() {
            replay(row.subList(0, columns.keyCount())).accept(keyText);
            row.clear();
          }
        });
  }

  static Consumer<RowSink> replay(List<Cell> row) {
    return sink -> {
      for (int index = 0; index < row.size(); index++) {
        row.get(index).replay(sink.column(index));
      }
      sink.endRow();
    };
  }
}
