package dev.tieout.core.conclusion;

import dev.tieout.core.access.Segment;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Work;
import dev.tieout.core.tree.Answer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The sums of all shares so far, and the one task that must follow where they do not cancel. */
final class Balance {
  private long[] byBucket = new long[0];

  void add(Work.Sum work, Answer.Summed answer) {
    byBucket = Arrays.copyOf(byBucket, work.buckets());
    answer.sums().addTo(byBucket);
  }

  boolean isKept() {
    return byBucket.length > 0;
  }

  /** Finding any bucket takes a scan, so one task fetches them all. */
  Optional<Work> fetch(Counts counted) {
    List<Integer> differing =
        IntStream.range(0, byBucket.length)
            .filter(bucket -> byBucket[bucket] != 0)
            .boxed()
            .toList();
    if (differing.isEmpty()) {
      return Optional.empty();
    }
    boolean widespread = differing.size() > byBucket.length / 2;
    return Optional.of(
        new Work.Fetch(
            widespread
                ? Segment.ALL
                : Segment.ALL.in(new Segment.HashBuckets(byBucket.length, differing)),
            counted));
  }
}
