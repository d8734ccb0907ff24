package dev.tieout.core.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorts any number of rows, in sorted runs on disk once memory is used up. */
final class RowSorter implements AutoCloseable {
  private static final int MAX_OPEN_RUNS = 128;

  /**
   * Rows that come in order gain nothing by waiting, and cost the collector less if they go soon.
   */
  private static final long IN_ORDER_BYTES = 1 << 20;

  private final MemoryBudget.Share memory;
  private final Comparator<Row> order;
  private final List<SpillFile> runs = new ArrayList<>();
  private List<Row> rows = new ArrayList<>();
  private long bytes;
  private boolean inOrder = true;
  private @Nullable Row last;

  /** Rows one at a time; null ends them. */
  interface Cursor {
    @Nullable Row next();
  }

  private record Head(Row row, Cursor rest) {}

  RowSorter(MemoryBudget budget, Comparator<Row> order) {
    this.memory = budget.share();
    this.order = order;
  }

  void add(Row row) {
    inOrder = inOrder && (last == null || order.compare(last, row) <= 0);
    last = row;
    rows.add(row);
    bytes += row.footprint();
    if (inOrder && (bytes > IN_ORDER_BYTES || !memory.allows(bytes))) {
      if (runs.isEmpty()) {
        runs.add(new SpillFile());
      }
      rows.forEach(runs.get(0)::write);
      forget();
    } else if (!memory.allows(bytes)) {
      spillSorted();
    }
  }

  Cursor sorted() {
    if (runs.isEmpty()) {
      return inMemory();
    }
    PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::row, order));
    advance(inMemory(), heads);
    for (SpillFile run : runs) {
      run.rewind();
      advance(run::readRow, heads);
    }
    return () -> {
      Head least = heads.poll();
      if (least == null) {
        return null;
      }
      advance(least.rest(), heads);
      return least.row();
    };
  }

  @Override
  public void close() {
    memory.close();
    runs.forEach(SpillFile::close);
    runs.clear();
    forget();
  }

  private void spillSorted() {
    boolean mergeRuns = runs.size() >= MAX_OPEN_RUNS;
    Cursor sorted = mergeRuns ? sorted() : inMemory();
    SpillFile run = new SpillFile();
    for (Row next = sorted.next(); next != null; next = sorted.next()) {
      run.write(next);
    }
    if (mergeRuns) {
      close();
    }
    runs.add(run);
    forget();
  }

  private void forget() {
    rows = new ArrayList<>();
    bytes = 0;
  }

  private Cursor inMemory() {
    rows.sort(order);
    Iterator<Row> iterator = rows.iterator();
    return () -> iterator.hasNext() ? iterator.next() : null;
  }

  private static void advance(Cursor cursor, PriorityQueue<Head> heads) {
    Row row = cursor.next();
    if (row != null) {
      heads.add(new Head(row, cursor));
    }
  }
}
