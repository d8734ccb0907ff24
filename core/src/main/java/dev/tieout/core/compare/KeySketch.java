package dev.tieout.core.compare;

import dev.tieout.core.rules.ColumnPair;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sums from which the keys of a few hundred differing rows can be worked out, in whatever order and
 * by whichever tasks the rows were added. It is an invertible Bloom table. A cell has the sum of
 * its rows' hashes, and of each hash times each part of its key. The target's sums are taken from
 * the source's, so where one key is left in a cell, division gives it.
 */
public final class KeySketch {
  private static final int TABLES = 3;
  private static final int CELLS = 256;
  private static final int PARTS = 8;
  private static final int PART_BYTES = 6;
  private static final int KEY_BYTES = PARTS * PART_BYTES;
  private static final long PART_MASK = (1L << (PART_BYTES * Byte.SIZE)) - 1;
  private static final int CELL_LONGS = 1 + PARTS;
  public static final int LONGS = TABLES * CELLS * CELL_LONGS;

  private final long[] sums;
  private final byte[] key = new byte[KEY_BYTES + Long.BYTES];
  private final long[] parts = new long[PARTS];

  KeySketch() {
    this(new long[LONGS]);
  }

  private KeySketch(long[] sums) {
    this.sums = sums;
  }

  /** As compared text; empty if the keys are too many or too long. */
  public static Optional<List<List<@Nullable String>>> keysIn(
      long[] difference, List<ColumnPair> columns) {
    return new KeySketch(difference.clone()).takeAll(columns);
  }

  /** Adds a row whose key is its first so many bytes. */
  void add(byte[] row, int keyBytes, long hash) {
    int length = Math.min(keyBytes, KEY_BYTES);
    System.arraycopy(row, 0, key, 0, length);
    Arrays.fill(key, length, KEY_BYTES, (byte) 0);
    for (int part = 0; part < PARTS; part++) {
      parts[part] = (long) Row.LONGS.get(key, part * PART_BYTES) & PART_MASK;
    }
    add(hash);
  }

  long[] sums() {
    return sums;
  }

  private void add(long hash) {
    long place = place();
    for (int table = 0; table < TABLES; table++) {
      int cell = cell(place, table);
      sums[cell] += hash;
      for (int part = 0; part < PARTS; part++) {
        sums[cell + 1 + part] += hash * parts[part];
      }
    }
  }

  /** Taking a key out of its other cells may leave one of those with a single key. */
  private Optional<List<List<@Nullable String>>> takeAll(List<ColumnPair> columns) {
    Set<List<@Nullable String>> keys = new LinkedHashSet<>();
    for (int before = -1; keys.size() > before && keys.size() < TABLES * CELLS; ) {
      before = keys.size();
      for (int cell = 0; cell < LONGS; cell += CELL_LONGS) {
        if (holdsOneKey(cell)) {
          if (!spellsKey(columns.size())) {
            return Optional.empty();
          }
          keys.add(ComparedText.of(new Row(key, 0), columns));
          add(-sums[cell]);
        }
      }
    }
    return Arrays.stream(sums).allMatch(sum -> sum == 0) && !keys.isEmpty()
        ? Optional.of(List.copyOf(keys))
        : Optional.empty();
  }

  /** If so, its parts are those at hand. */
  private boolean holdsOneKey(int cell) {
    long hash = sums[cell];
    if (hash == 0) {
      return false;
    }
    // Only an odd number has an inverse. A part's 16 spare bits make up for the factors of two.
    int twos = Long.numberOfTrailingZeros(hash);
    long inverse =
        BigInteger.valueOf(hash >> twos)
            .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
            .longValue();
    for (int part = 0; part < PARTS; part++) {
      parts[part] = ((sums[cell + 1 + part] >> twos) * inverse) & PART_MASK;
      if (hash * parts[part] != sums[cell + 1 + part]) {
        return false;
      }
    }
    return twos <= Long.SIZE - PART_BYTES * Byte.SIZE
        && cell == cell(place(), cell / CELL_LONGS / CELLS);
  }

  /** Writes out the parts at hand, and says whether they hold all of a key. */
  private boolean spellsKey(int cells) {
    for (int part = 0; part < PARTS; part++) {
      Row.LONGS.set(key, part * PART_BYTES, parts[part]);
    }
    Row row = new Row(key, 0);
    int end = 0;
    for (int cell = 0; cell < cells && end <= KEY_BYTES; cell++) {
      end = row.cellEnd(end);
    }
    return end <= KEY_BYTES;
  }

  private long place() {
    long place = 0;
    for (long part : parts) {
      place = Row.mix(place ^ part);
    }
    return Row.mix(place);
  }

  private static int cell(long place, int table) {
    return (table * CELLS + ((int) (place >>> (table * Short.SIZE)) & (CELLS - 1))) * CELL_LONGS;
  }
}
