package dev.tieout.core.tree;

import dev.tieout.core.side.Both;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Base64;

/**
 * For each bucket, the source's row hashes less the target's, in 64 bits. Those of all shares add
 * up to zero where the sides hold the same rows.
 *
 * @param packed in Base64
 */
public record BucketSums(String packed) {
  public static BucketSums of(Both<long[]> sums) {
    ByteBuffer bytes = ByteBuffer.allocate(sums.source().length * Long.BYTES);
    for (int bucket = 0; bucket < sums.source().length; bucket++) {
      bytes.putLong(sums.source()[bucket] - sums.target()[bucket]);
    }
    return new BucketSums(Base64.getEncoder().encodeToString(bytes.array()));
  }

  public void addTo(long[] total) {
    LongBuffer sums = ByteBuffer.wrap(Base64.getDecoder().decode(packed)).asLongBuffer();
    for (int bucket = 0; bucket < total.length; bucket++) {
      total[bucket] += sums.get();
    }
  }
}
