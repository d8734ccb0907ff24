package dev.tieout.core.compare;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Segment;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.Arrays;
import java.util.BitSet;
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
  private final RowWidth width;
  private final MatchedKeys matchedKeys;
  private final RowTally tally;
  private final Surplus surplus;
  private final RowMatcher matcher;
  private LongAdder sourceRows = new LongAdder();

  /** Takes the differences, in key order. */
  public interface Judge {
    void add(Difference difference);

    default boolean wantsMore() {
      return true;
    }
  }

  /** Reads those of a side's rows under some keys that were not fed. It may give others too. */
  public interface Elsewhere {
    void read(Side side, List<List<@Nullable String>> keys, RowSink sink);
  }

  public RowComparison(RowLayout layout, MemoryBudget budget, RowWidth width) {
    this.width = width;
    this.layout = layout;
    this.budget = budget;
    this.matchedKeys = new MatchedKeys(layout.keyCount());
    this.tally = newTally();
    this.surplus = new Surplus(layout, budget);
    this.matcher = new RowMatcher(layout.keyCount(), tally, surplus, matchedKeys);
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
    return feed(
        new Batcher(
            side,
            (buffer, start) -> wanted.test(ComparedText.of(buffer.lastRow(start), layout.keys()))),
        reader);
  }

  /** Takes only the rows that {@link RowSums} puts in these buckets. */
  public long feed(Side side, Segment.HashBuckets buckets, Consumer<RowSink> reader) {
    BitSet chosen = new BitSet();
    buckets.chosen().forEach(chosen::set);
    return feed(
        new Batcher(
            side,
            (buffer, start) ->
                chosen.get(buffer.bucket(start, layout.keyCount(), buckets.count()))),
        reader);
  }

  private long feed(Batcher batcher, Consumer<RowSink> reader) {
    Side side = batcher.side;
    try {
      reader.accept(
          new RowEncoder(layout.columns(), side, batcher.buffer, width, batcher::rowEnded));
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
    drain(cancellation);
    return pair(surplus, cancellation, judge);
  }

  /** The same where a key that only one side gave may lie elsewhere in the other. */
  public boolean finish(Cancellation cancellation, Elsewhere elsewhere, Judge judge) {
    if (!drain(cancellation)) {
      return pair(surplus, cancellation, judge);
    }
    try (Surplus reunited = new Surplus(layout, budget);
        RowTally guests = newTally()) {
      new Strays(layout, width, elsewhere, reunited::add, guests).sort(surplus);
      surplus.close();
      guests.drain(cancellation, reunited::add);
      return pair(reunited, cancellation, judge);
    }
  }

  /** Returns whether any row is left that did not come in step with another under its key. */
  private boolean drain(Cancellation cancellation) {
    matcher.finish();
    long inStep = surplus.rows();
    tally.drain(cancellation, surplus::add);
    return surplus.rows() > inStep;
  }

  /** Rows that were set aside have not been tallied, which matters only under a key of several. */
  private boolean pair(Surplus rows, Cancellation cancellation, Judge judge) {
    Leftovers leftovers = new Leftovers(layout, matchedKeys, judge);
    RowOrder order = new RowOrder(layout);
    Both<Lookahead> sides = rows.ahead();
    while (judge.wantsMore() && sides.any(side -> side.first() != null)) {
      Row source = sides.source().first();
      Row target = sides.target().first();
      boolean shared = source != null && target != null && order.compareKeys(source, target) == 0;
      if (shared && sides.any(side -> side.repeatsKey(order))) {
        try (RowTally underKey = newTally();
            Surplus left = new Surplus(layout, budget)) {
          sides.source().takeKey(order, underKey::add);
          sides.target().takeKey(order, underKey::add);
          underKey.drain(cancellation, left::add);
          leftovers.pairAll(left.ahead());
        }
      } else {
        leftovers.pairFirst(sides);
      }
    }
    return leftovers.metRepeatedKey();
  }

  private RowTally newTally() {
    return new RowTally(budget, layout.keyCount(), matchedKeys::matched);
  }

  @Override
  public void close() {
    tally.close();
    surplus.close();
    matchedKeys.close();
  }

  private interface RowFilter {
    boolean keeps(RowBuffer buffer, int start);
  }

  private final class Batcher {
    private final Side side;
    private final @Nullable RowFilter wanted;
    private final RowBuffer buffer = new RowBuffer();
    private final int[] ends = new int[BATCH_ROWS];
    private int rows;
    private long total;

    Batcher(Side side, @Nullable RowFilter wanted) {
      this.wanted = wanted;
      this.side = side;
    }

    void rowEnded() {
      int start = rows == 0 ? 0 : ends[rows - 1];
      if (wanted != null && !wanted.keeps(buffer, start)) {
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
