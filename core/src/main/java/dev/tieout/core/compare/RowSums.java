package dev.tieout.core.compare;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Side;
import java.util.Arrays;

/**
 * Adds up the hashes of one side's rows by the hash of their keys: its database's, or else Java's.
 */
public final class RowSums {
  /** Odd, so that unequal counts differ even where the hashes that they add are zero. */
  private static final long PER_ROW = 0x9E3779B97F4A7C15L;

  private final RowLayout layout;
  private final RowBuffer buffer = new RowBuffer();
  private final long[] byBucket;
  private final KeySketch sketch = new KeySketch();
  private long rows;

  public RowSums(RowLayout layout, int buckets) {
    this.layout = layout;
    this.byBucket = new long[buckets];
  }

  public RowSink sink(Side side, RowWidth width) {
    return new RowEncoder(layout.columns(), side, buffer, width, this::add);
  }

  public void add(Queries.Digest digest, Side side) {
    Integer bucket = digest.bucket();
    if (bucket != null && bucket >= 0 && bucket < byBucket.length) {
      byBucket[bucket] += digest.sum().longValue() + digest.count() * PER_ROW;
    } else {
      // Rows with no bucket could belong to any, and must cancel nothing on the other side.
      Arrays.setAll(byBucket, any -> byBucket[any] + side.of(PER_ROW, -PER_ROW) / 3);
    }
    rows += digest.count();
  }

  public long rows() {
    return rows;
  }

  public long[] byBucket() {
    return byBucket;
  }

  /** Of the rows that went to its sink. */
  public long[] sketch() {
    return sketch.sums();
  }

  private void add() {
    long hash = buffer.digest();
    byBucket[buffer.bucket(0, layout.keyCount(), byBucket.length)] += hash;
    buffer.addTo(sketch, layout.keyCount(), hash);
    buffer.dropFrom(0);
    rows++;
  }
}
