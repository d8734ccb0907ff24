package dev.tieout.core.compare;

import dev.tieout.core.side.Side;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows of one side that lie end to end in one array, and a position among them. */
final class RowBatch {
  private final byte[] bytes;
  private final int[] ends;
  private final long surplus;
  private int index;
  private int start;
  private @Nullable Row current;

  RowBatch(byte[] bytes, int[] ends, Side side) {
    this.bytes = bytes;
    this.ends = ends;
    this.surplus = side.of(1, -1);
  }

  boolean hasRow() {
    return index < ends.length;
  }

  void advance() {
    start = ends[index++];
    current = null;
  }

  boolean sameRow(RowBatch other) {
    return Arrays.equals(
        bytes, start, ends[index], other.bytes, other.start, other.ends[other.index]);
  }

  boolean sameKey(RowBatch other, int keyCount) {
    int length = Row.endOf(bytes, start, keyCount) - start;
    return other.start + length <= other.ends[other.index]
        && Arrays.equals(
            bytes, start, start + length, other.bytes, other.start, other.start + length);
  }

  void writeTo(SpilledRows spilled) {
    spilled.write(bytes, start, ends[index], surplus);
  }

  long keyHash(int keyCount) {
    return Row.keyHash(bytes, start, keyCount);
  }

  Row row() {
    if (current == null) {
      current = new Row(Arrays.copyOfRange(bytes, start, ends[index]), surplus);
    }
    return current;
  }
}
