package dev.tieout.core.compare;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Side;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares the rows of two sides as multisets, in bounded memory. Each side feeds it from a thread
 * of its own, in any order of rows.
 */
public final class RowComparison implements AutoCloseable {
  private static final int BATCH_BYTES = 32 * 1024;
  private static final int BATCH_ROWS = 1024;

  private final RowLayout layout;
  private final MemoryBudget budget;
  private final MatchedKeys matchedKeys;
  private final RowTally tally;
  private final RowMatcher matcher;
  private LongAdder sourceRows = new LongAdder();

  /** Takes the differences, in key order. */
  public interface Judge {
    void add(Difference difference);

    default boolean wantsMore() {
      return true;
    }
  }

  public RowComparison(RowLayout layout, MemoryBudget budget) {
    this.layout = layout;
    this.budget = budget;
    this.matchedKeys = new MatchedKeys(layout.keyCount());
    this.tally = new RowTally(budget, matchedKeys::matched);
    this.matcher = new RowMatcher(tally, matchedKeys);
  }

  /** Counts the source's rows from zero as they come, for another thread to watch. */
  public void countIn(LongAdder counter) {
    counter.reset();
    sourceRows = counter;
  }

  /** Takes the rows that {@code reader} writes to its sink, and returns how many there were. */
  public long feed(Side side, Consumer<RowSink> reader) {
    return feed(new Batcher(side, null), reader);
  }

  /** Takes only the rows whose key, as compared text, passes the test. */
  public long feed(Side side, Predicate<List<@Nullable String>> wanted, Consumer<RowSink> reader) {
    return feed(new Batcher(side, wanted), reader);
  }

  private long feed(Batcher batcher, Consumer<RowSink> reader) {
    Side side = batcher.side;
    try {
      reader.accept(new RowEncoder(layout.columns(), side, batcher.buffer, batcher::rowEnded));
      batcher.submit();
      return batcher.total;
    } finally {
      matcher.end(side);
    }
  }

  /**
   * Names the differences, once both sides are fed.
   *
   * @return whether a differing row shares its key with another row of its side
   */
  public boolean finish(Cancellation cancellation, Judge judge) {
    matcher.finish();
    RowOrder order = new RowOrder(layout);
    try (RowSorter sources = new RowSorter(budget, order);
        RowSorter targets = new RowSorter(budget, order)) {
      tally.drain(cancellation, row -> (row.surplus > 0 ? sources : targets).add(row));
      return new Leftovers(layout, matchedKeys)
          .pair(new Lookahead(sources.sorted()), new Lookahead(targets.sorted()), judge);
    }
  }

  @Override
  public void close() {
    tally.close();
    matchedKeys.close();
  }

  private final class Batcher {
    private final Side side;
    private final @Nullable Predicate<List<@Nullable String>> wanted;
    private final RowBuffer buffer = new RowBuffer();
    private final int[] ends = new int[BATCH_ROWS];
    private int rows;
    private long total;

    Batcher(Side side, @Nullable Predicate<List<@Nullable String>> wanted) {
      this.wanted = wanted;
      this.side = side;
    }

    void rowEnded() {
      int start = rows == 0 ? 0 : ends[rows - 1];
      if (wanted != null && !wanted.test(ComparedText.of(buffer.lastRow(start), layout.keys()))) {
        buffer.dropFrom(start);
        return;
      }
      ends[rows++] = buffer.length();
      if (rows == BATCH_ROWS || buffer.length() >= BATCH_BYTES) {
        submit();
      }
    }

    void submit() {
      matcher.add(side, new RowBatch(buffer.take(), Arrays.copyOf(ends, rows), side));
      total += rows;
      sourceRows.add(side == Side.SOURCE ? rows : 0);
      rows = 0;
    }
  }
}
