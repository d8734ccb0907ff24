package dev.tieout.core.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Rows on disk, in buckets by a hash. A bucket in which the source's rows and the target's have one
 * sum of 128-bit hashes holds the same rows of each, as surely as any database's checksum could
 * say, and is not read back.
 */
final class SpilledRows implements AutoCloseable {
  private static final int PARTITION_BITS = 5;
  private static final int BUCKET_BITS = 15;
  static final int PARTITIONS = 1 << PARTITION_BITS;
  static final int MAX_DEPTH = (Long.SIZE - BUCKET_BITS) / PARTITION_BITS;

  private final int keyCount;
  private final int depth;
  private final List<SpillFile> partitions = new ArrayList<>();

  /** The source's hashes less the target's: two halves for each bucket. */
  private final long[] balance = new long[2 << BUCKET_BITS];

  /** At depth 0 a key's rows share a bucket. Deeper they are parted, since one key may hold all. */
  SpilledRows(int keyCount, int depth) {
    this.keyCount = keyCount;
    this.depth = depth;
  }

  void write(Row row) {
    write(row.bytes, 0, row.bytes.length, row.surplus);
  }

  void write(byte[] bytes, int start, int end, long surplus) {
    while (partitions.size() < PARTITIONS) {
      partitions.add(new SpillFile());
    }
    long[] hash = MurmurHash3.hash128x64(bytes, start, end - start, 0);
    long place =
        depth == 0 ? Row.keyHash(bytes, start, keyCount) : hash[0] >>> (depth * PARTITION_BITS);
    char bucket = (char) (place & ((1 << BUCKET_BITS) - 1));
    balance[2 * bucket] += surplus * hash[0];
    balance[2 * bucket + 1] += surplus * hash[1];
    partitions.get(bucket % PARTITIONS).write(bucket, bytes, start, end, surplus);
  }

  void readUnbalanced(int partition, Consumer<Row> rows) {
    // Below depth 0 no row is passed over, since those that cancel show a key to be repeated.
    IntPredicate wanted =
        bucket -> depth > 0 || balance[2 * bucket] != 0 || balance[2 * bucket + 1] != 0;
    try (SpillFile file = partitions.get(partition)) {
      if (IntStream.iterate(
              partition, bucket -> bucket < 1 << BUCKET_BITS, bucket -> bucket + PARTITIONS)
          .anyMatch(wanted)) {
        file.rewind();
        for (Row row = file.readRow(wanted); row != null; row = file.readRow(wanted)) {
          rows.accept(row);
        }
      }
    }
  }

  @Override
  public void close() {
    partitions.forEach(SpillFile::close);
  }
}
