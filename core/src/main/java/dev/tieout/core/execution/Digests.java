package dev.tieout.core.execution;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.RowSums;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Bisector;
import dev.tieout.core.tree.BucketSums;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares the checksums of a segment's buckets. They may only show rows to be equal. */
final class Digests {
  private static final String MOST_DIFFER = "the checksums differ for most rows";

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
      checkFetch(counts, fetched, MOST_DIFFER);
    }
    boolean widespread = suspects.size() > buckets / 2 && mayStream;
    return new Answer.Digested(counts, widespread ? List.of() : suspects, widespread);
  }

  /** One share's part of the sums, from the databases' checksums or else from its rows. */
  static Answer sum(Plan plan, Work.Sum work, Reads reads) {
    Both<RowSums> sums = reads.ask((side, queries) -> sums(reads, work, side, queries));
    return new Answer.Summed(
        Counts.of(Both.from(side -> sums.on(side).rows())),
        BucketSums.of(Both.from(side -> sums.on(side).byBucket())),
        plan.checksum() == null && plan.showsKeys() && requireNonNull(plan.rows()).keyed()
            ? BucketSums.of(Both.from(side -> sums.on(side).sketch()))
            : null);
  }

  static void checkFetchAfterSums(Plan plan, Work.Fetch work, Sides sides) {
    if (plan.shares() != null
        && !plan.hasStrays()
        && work.segment().hashBuckets() == null
        && !sides.allowStreaming()) {
      Counts all = requireNonNull(work.counted());
      checkFetch(all, all.larger(), MOST_DIFFER);
    }
  }

  private static RowSums sums(Reads reads, Work.Sum work, Side side, Queries queries) {
    Plan plan = reads.plan();
    Relation relation = plan.relations().on(side);
    Selection selection = plan.select(work.segment(), side);
    RowLayout layout = requireNonNull(plan.rows());
    RowSums sums = new RowSums(layout, work.buckets());
    if (plan.checksum() == null) {
      queries.read(relation, layout.toRead(side), selection, sums.sink(side, reads.width()));
    } else {
      queries
          .digest(relation, side, plan.checksum(), selection, new Grid(work.buckets(), null))
          .forEach(digest -> sums.add(digest, side));
    }
    return sums;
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
