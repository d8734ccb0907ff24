package dev.tieout.core.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorts any number of rows, in sorted runs on disk once memory is used up. */
final class RowSorter implements AutoCloseable {
  private static final int MAX_OPEN_RUNS = 256;

  private final MemoryBudget.Share memory;
  private final Comparator<Row> order;
  private final List<SpillFile> runs = new ArrayList<>();
  private List<Row> rows = new ArrayList<>();
  private long bytes;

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
    rows.add(row);
    bytes += row.footprint();
    if (!memory.allows(bytes)) {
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
      rows = new ArrayList<>();
      bytes = 0;
    }
  }

  Cursor sorted() {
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
