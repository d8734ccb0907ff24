package dev.tieout.core.compare;

import dev.tieout.core.access.Both;
import dev.tieout.core.access.Cancellation;
import dev.tieout.core.access.Failure;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Side;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.verdict.RowFinding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Compares the rows of two sides as multisets, in bounded memory. Each side feeds it from a thread
 * of its own, in any order of rows.
 */
public final class RowComparison implements AutoCloseable {
  private static final int BATCH_BYTES = 128 * 1024;

  /** How far one side may run ahead. Sides in the same order then cancel within the cache. */
  private static final long MAX_LEAD_ROWS = 8192;

  private final RowLayout layout;
  private final MemoryBudget budget;
  private final MatchedKeys matchedKeys;
  private final RowTally tally;
  private final Both<Feed> feeds = Both.from(side -> new Feed());

  private static final class Feed {
    long rows;
    boolean ended;
  }

  public RowComparison(RowLayout layout, MemoryBudget budget) {
    this.layout = layout;
    this.budget = budget;
    this.matchedKeys = new MatchedKeys(layout.keyCount());
    this.tally = new RowTally(budget, matchedKeys::matched);
  }

  /** Takes the rows that {@code reader} writes to its sink, and returns how many there were. */
  public long feed(Side side, Consumer<RowSink> reader) {
    Batch batch = new Batch(side);
    try {
      reader.accept(new RowEncoder(layout.columns(), side, batch::add));
      batch.submit();
      return feeds.on(side).rows;
    } finally {
      synchronized (this) {
        feeds.on(side).ended = true;
        notifyAll();
      }
    }
  }

  /**
   * Names the differences, once both sides are fed.
   *
   * @param limit stops once more rows than this differ
   */
  public RowDifferences finish(
      boolean withValues, long limit, Cancellation cancellation, Consumer<RowFinding> findings) {
    RowOrder order = new RowOrder(layout);
    try (RowSorter sources = new RowSorter(budget, order);
        RowSorter targets = new RowSorter(budget, order)) {
      tally.drain(cancellation, row -> (row.surplus > 0 ? sources : targets).add(row));
      return new Leftovers(layout, withValues, matchedKeys, findings)
          .pair(sources.sorted(), targets.sorted(), limit);
    }
  }

  @Override
  public void close() {
    tally.close();
    matchedKeys.close();
  }

  private synchronized void accept(Side side, List<Row> rows) {
    for (Row row : rows) {
      tally.add(row);
    }
    Feed own = feeds.on(side);
    Feed other = feeds.on(side.other());
    own.rows += rows.size();
    notifyAll();
    // A side with no rows yet may be waiting for the very connection that this one holds.
    while (other.rows > 0 && !other.ended && own.rows - other.rows > MAX_LEAD_ROWS) {
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Failure.cancelled();
      }
    }
  }

  private final class Batch {
    private final Side side;
    private final List<Row> rows = new ArrayList<>();
    private long bytes;

    Batch(Side side) {
      this.side = side;
    }

    void add(Row row) {
      rows.add(row);
      bytes += row.footprint();
      if (bytes >= BATCH_BYTES) {
        submit();
      }
    }

    void submit() {
      accept(side, rows);
      rows.clear();
      bytes = 0;
    }
  }
}
