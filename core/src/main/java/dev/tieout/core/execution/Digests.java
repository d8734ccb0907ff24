package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Queries;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Bisector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares the checksums of a segment's buckets. They may only show rows to be equal. */
final class Digests {
  private Digests() {}

  static Answer compare(Plan plan, Work.Digest work, Reads reads) {
    boolean mayStream = reads.sides().allowStreaming();
    Checksum checksum = requireNonNull(plan.checksum());
    Both<List<Queries.Digest>> digests =
        reads.ask(
            (side, queries) ->
                queries.digest(
                    plan.relations().on(side),
                    side,
                    checksum,
                    plan.select(work.segment(), side),
                    work.grid()));
    Counts counts = Counts.of(Both.from(side -> rows(digests.on(side))));
    int buckets = work.grid().buckets();
    Both<Queries.Digest[]> byBucket = Both.from(side -> new Queries.Digest[buckets]);
    for (Side side : Side.values()) {
      for (Queries.Digest digest : digests.on(side)) {
        Integer bucket = digest.bucket();
        if (bucket == null || bucket < 0 || bucket >= buckets) {
          if (!mayStream) {
            checkFetch(counts, counts.larger(), "the checksums could not place every row");
          }
          return new Answer.Digested(counts, List.of(), true);
        }
        byBucket.on(side)[bucket] = digest;
      }
    }
    List<Answer.Bucket> suspects = new ArrayList<>();
    for (int bucket = 0; bucket < buckets; bucket++) {
      Queries.Digest source = byBucket.source()[bucket];
      Queries.Digest target = byBucket.target()[bucket];
      if (!Objects.equals(source, target)) {
        suspects.add(new Answer.Bucket(bucket, new Counts(count(source), count(target))));
      }
    }
    if (!mayStream) {
      long fetched =
          suspects.stream()
              .map(Answer.Bucket::counts)
              .filter(bucket -> work.grid().width() == null || Bisector.fetches(plan, bucket))
              .mapToLong(Counts::larger)
              .sum();
      checkFetch(counts, fetched, "the checksums differ for most rows");
    }
    boolean widespread = suspects.size() > buckets / 2 && mayStream;
    return new Answer.Digested(counts, widespread ? List.of() : suspects, widespread);
  }

  private static void checkFetch(Counts segment, long rows, String cause) {
    if (rows > Math.max(Queries.ROWS_IN_BULK, segment.larger() / 2)) {
      throw new Failure(
          cause + ", and allow_streaming: false forbids reading them in bulk to see which differ");
    }
  }

  private static long rows(List<Queries.Digest> digests) {
    return digests.stream().mapToLong(Queries.Digest::count).sum();
  }

  private static long count(Queries.@Nullable Digest digest) {
    return digest == null ? 0 : digest.count();
  }
}
