package dev.tieout.core.compare;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/**
 * Walks the two sides' batches in step. Tables mostly come in the same order. Equal rows that meet
 * here cost one comparison of bytes, unequal ones under one key are set aside, and any other row
 * goes to the tally.
 */
final class RowMatcher {
  /** How far one side may run ahead of the other. */
  private static final int MAX_WAITING_BATCHES = 8;

  /** A side that has not begun may be waiting for the very session that the other one holds. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** A side that has paused must not keep the other's query open. */
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final int keyCount;
  private final RowTally tally;
  private final Surplus surplus;
  private final MatchedKeys matchedKeys;
  private final Both<Feed> feeds = Both.from(side -> new Feed());

  private long lastKeyHash;

  private static final class Feed {
    final Deque<RowBatch> waiting = new ArrayDeque<>();
    boolean begun;
    boolean ended;
    boolean outOfPatience;
    long lastBatch;
  }

  RowMatcher(int keyCount, RowTally tally, Surplus surplus, MatchedKeys matchedKeys) {
    this.keyCount = keyCount;
    this.surplus = surplus;
    this.tally = tally;
    this.matchedKeys = matchedKeys;
  }

  /** Blocks while this side is too far ahead. */
  synchronized void add(Side side, RowBatch batch) {
    Feed own = feeds.on(side);
    Feed other = feeds.on(side.other());
    own.begun = true;
    own.lastBatch = System.nanoTime();
    own.waiting.add(batch);
    if (tally.isBypassed()) {
      finish();
      notifyAll();
      return;
    }
    match(feeds.source().waiting, feeds.target().waiting);
    if (other.waiting.size() <= MAX_WAITING_BATCHES / 2) {
      notifyAll();
    }
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    while (own.waiting.size() > MAX_WAITING_BATCHES) {
      own.outOfPatience |= System.nanoTime() - deadline >= 0;
      boolean stalled =
          other.begun ? System.nanoTime() - other.lastBatch > STALL_NANOS : own.outOfPatience;
      if (other.ended || stalled) {
        tallyAll(own);
      } else {
        await();
      }
    }
  }

  synchronized void end(Side side) {
    feeds.on(side).ended = true;
    notifyAll();
  }

  /** Tallies the rows that the other side had no counterpart for. */
  synchronized void finish() {
    tallyAll(feeds.source());
    tallyAll(feeds.target());
  }

  private void match(Deque<RowBatch> sources, Deque<RowBatch> targets) {
    while (!sources.isEmpty() && !targets.isEmpty()) {
      RowBatch source = sources.element();
      RowBatch target = targets.element();
      while (source.hasRow() && target.hasRow()) {
        if (source.sameRow(target)) {
          matchedKeys.matched(source);
          source.advance();
          target.advance();
        } else if (source.sameKey(target, keyCount) && !repeatsKey(source.row())) {
          surplus.add(source.row());
          surplus.add(target.row());
          source.advance();
          target.advance();
        } else {
          realign(source, target);
        }
      }
      (source.hasRow() ? targets : sources).remove();
    }
  }

  /** Under a key of many rows, an unequal pair more likely shows that one side lags. */
  private boolean repeatsKey(Row row) {
    long hash = Row.keyHash(row.bytes, 0, keyCount);
    boolean repeats = hash == lastKeyHash;
    lastKeyHash = hash;
    return repeats;
  }

  /** A row whose twin has gone by shows that its side lags, so only that side moves on. */
  private void realign(RowBatch source, RowBatch target) {
    Row targetRow = target.row();
    if (!tally.awaits(targetRow)) {
      boolean sourceLagged = tally.add(source.row());
      source.advance();
      if (sourceLagged) {
        return;
      }
    }
    tally.add(targetRow);
    target.advance();
  }

  private void tallyAll(Feed feed) {
    feed.waiting.forEach(tally::addRest);
    feed.waiting.clear();
  }

  private void await() {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, PATIENCE_NANOS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.cancelled();
    }
  }
}
