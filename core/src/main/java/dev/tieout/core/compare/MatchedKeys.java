package dev.tieout.core.compare;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the keys of rows that cancelled, as hashes. A differing row under such a key shows that
 * the key is not unique, which its leftovers alone cannot.
 */
final class MatchedKeys implements AutoCloseable {
  private static final int IN_MEMORY = 32 * 1024;

  /** The answer only decides a warning, so some of the differing keys are enough to ask about. */
  private static final int MAX_SUSPECTS = 64 * 1024;

  private final int keyCount;
  private final Set<Long> suspects = new HashSet<>();
  private long[] recent = new long[64];
  private int count;
  private @Nullable SpillFile earlier;

  MatchedKeys(int keyCount) {
    this.keyCount = keyCount;
  }

  void matched(Row row) {
    if (count == IN_MEMORY) {
      SpillFile file = earlier == null ? new SpillFile() : earlier;
      earlier = file;
      for (long hash : recent) {
        file.write(hash);
      }
      count = 0;
    } else if (count == recent.length) {
      recent = Arrays.copyOf(recent, count * 2);
    }
    recent[count++] = row.keyHash(keyCount);
  }

  void differing(Row row) {
    if (suspects.size() < MAX_SUSPECTS) {
      suspects.add(row.keyHash(keyCount));
    }
  }

  boolean anyAlsoDiffers() {
    if (suspects.isEmpty()) {
      return false;
    }
    boolean found = Arrays.stream(recent, 0, count).anyMatch(suspects::contains);
    if (earlier != null) {
      earlier.rewind();
      while (!found && earlier.hasMore()) {
        found = suspects.contains(earlier.readLong());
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
