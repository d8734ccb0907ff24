package dev.tieout.core.compare;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A row in compared form, with a number of copies. Two rows have equal bytes exactly when the rules
 * call them equal. Each cell is a tag and then nothing, a long, or a length and UTF-8 text.
 */
final class Row {
  static final byte NULL = 0;
  static final byte LONG = 1;
  static final byte TEXT = 2;

  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The object, its array's header and its place in a collection. */
  private static final int OVERHEAD_BYTES = 88;

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  final byte[] bytes;
  final long hash;

  /** Copies in the source less copies in the target. */
  long surplus;

  Row(byte[] bytes, long surplus) {
    this.bytes = bytes;
    this.hash = hash(bytes, 0, bytes.length);
    this.surplus = surplus;
  }

  long footprint() {
    return (long) bytes.length + OVERHEAD_BYTES;
  }

  /** Where the cell that starts at the offset ends. */
  int cellEnd(int offset) {
    return cellEnd(bytes, offset);
  }

  private static int cellEnd(byte[] bytes, int offset) {
    if (bytes[offset] == TEXT) {
      return offset + 3 + ((bytes[offset + 1] & 0xFF) << 8 | (bytes[offset + 2] & 0xFF));
    }
    return offset + (bytes[offset] == LONG ? 9 : 1);
  }

  /** Where that many of the first cells end. */
  int endOf(int cells) {
    return endOf(bytes, 0, cells);
  }

  static int endOf(byte[] bytes, int start, int cells) {
    int end = start;
    for (int i = 0; i < cells; i++) {
      end = cellEnd(bytes, end);
    }
    return end;
  }

  long longAt(int offset) {
    return (long) LONGS.get(bytes, offset + 1);
  }

  /** The hash of the first cells of the row that starts at the offset. */
  static long keyHash(byte[] bytes, int start, int keyCount) {
    return hash(bytes, start, endOf(bytes, start, keyCount));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row && Arrays.equals(bytes, row.bytes);
  }

  @Override
  public int hashCode() {
    return (int) (hash >>> 32);
  }

  private static long hash(byte[] bytes, int start, int end) {
    long hash = (long) end - start;
    int offset = start;
    for (; offset + Long.BYTES <= end; offset += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(bytes, offset));
    }
    long tail = 0;
    for (; offset < end; offset++) {
      tail = tail << 8 | (bytes[offset] & 0xFF);
    }
    return mix(mix(hash ^ tail));
  }

  static long mix(long value) {
    long product = value * MULTIPLIER;
    return product ^ (product >>> 32);
  }
}
