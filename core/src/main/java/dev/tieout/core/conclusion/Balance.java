package dev.tieout.core.conclusion;

import dev.tieout.core.access.Segment;
import dev.tieout.core.compare.KeySketch;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.tree.Answer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sums of all shares so far, and the one task that must follow where they do not cancel. */
final class Balance {
  private long[] byBucket = new long[0];
  private long @Nullable [] sketch;

  void add(Work.Sum work, Answer.Summed answer) {
    byBucket = Arrays.copyOf(byBucket, work.buckets());
    answer.sums().addTo(byBucket);
    if (answer.sketch() != null) {
      sketch = sketch == null ? new long[KeySketch.LONGS] : sketch;
      answer.sketch().addTo(sketch);
    }
  }

  boolean isKept() {
    return byBucket.length > 0;
  }

  /** A few keys are looked up. Finding any bucket takes a scan, so one task fetches them all. */
  Optional<Work> fetch(Counts counted, RowLayout layout) {
    List<Integer> differing =
        IntStream.range(0, byBucket.length)
            .filter(bucket -> byBucket[bucket] != 0)
            .boxed()
            .toList();
    if (differing.isEmpty()) {
      return Optional.empty();
    }
    Optional<Work> byKeys =
        Optional.ofNullable(sketch)
            .flatMap(sums -> KeySketch.keysIn(sums, layout.keys()))
            .map(Work.Listed::new);
    if (byKeys.isPresent()) {
      return byKeys;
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
