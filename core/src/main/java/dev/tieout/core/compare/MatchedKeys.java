package dev.tieout.core.compare;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the keys of rows that cancelled, as hashes. A differing row under such a key shows that
 * the key is not unique, which its leftovers alone cannot.
 */
final class MatchedKeys implements AutoCloseable {
  private static final int IN_MEMORY = 32 * 1024;

  /** The answer only decides a warning, so some of the differing keys are enough to ask about. */
  private static final int MAX_SUSPECTS = 64 * 1024;

  private static final int FILTER_BITS = 1 << 18;

  private final int keyCount;
  private final Set<Long> suspects = new HashSet<>();
  private long[] recent = new long[64];
  private int count;
  private @Nullable SpillFile earlier;

  MatchedKeys(int keyCount) {
    this.keyCount = keyCount;
  }

  void matched(Row row) {
    remember(Row.keyHash(row.bytes, 0, keyCount));
  }

  void matched(RowBatch batch) {
    remember(batch.keyHash(keyCount));
  }

  private void remember(long keyHash) {
    if (count == IN_MEMORY) {
      earlier = earlier == null ? new SpillFile() : earlier;
      earlier.write(recent);
      count = 0;
    } else if (count == recent.length) {
      recent = Arrays.copyOf(recent, count * 2);
    }
    recent[count++] = keyHash;
  }

  void differing(Row row) {
    if (suspects.size() < MAX_SUSPECTS) {
      suspects.add(Row.keyHash(row.bytes, 0, keyCount));
    }
  }

  boolean anyAlsoDiffers() {
    if (suspects.isEmpty()) {
      return false;
    }
    // Nearly every key is no suspect, and a bit says so far faster than the set does.
    BitSet likely = new BitSet(FILTER_BITS);
    suspects.forEach(hash -> likely.set((int) (hash & (FILTER_BITS - 1))));
    LongPredicate suspect =
        hash -> likely.get((int) (hash & (FILTER_BITS - 1))) && suspects.contains(hash);
    boolean found = Arrays.stream(recent, 0, count).anyMatch(suspect);
    if (earlier != null) {
      earlier.rewind();
      while (!found && earlier.hasMore()) {
        found = suspect.test(earlier.readLong());
      }
    }
    return found;
  }

  @Override
  public void close() {
    if (earlier != null) {
      earlier.close();
    }
  }
}
