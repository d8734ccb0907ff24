package dev.tieout.core.tree;

import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Span;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Grids;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Turns the suspect buckets of one checksum query into further work. */
public record Bisector(Plan plan, Work.Digest parent) {
  /** Keeps the query's condition short. */
  private static final int MAX_SPANS_PER_FETCH = 256;

  List<Work> narrow(Answer.Digested answer) {
    if (answer.widespread()) {
      return List.of(new Work.Fetch(parent.segment(), answer.counts()));
    }
    if (answer.suspects().isEmpty()) {
      return List.of();
    }
    BigInteger width = parent.grid().width();
    return width == null ? List.of(byHash(answer.suspects())) : byRange(answer.suspects(), width);
  }

  /**
   * Finding any hash bucket takes a scan, so one scan fetches them all. That also reunites equal
   * keys which two engines print differently, and so put in different buckets.
   */
  private Work byHash(List<Answer.Bucket> suspects) {
    List<Integer> chosen = suspects.stream().map(Answer.Bucket::index).toList();
    Segment.HashBuckets buckets = new Segment.HashBuckets(parent.grid().buckets(), chosen);
    return new Work.Fetch(parent.segment().in(buckets), total(suspects));
  }

  private List<Work> byRange(List<Answer.Bucket> suspects, BigInteger width) {

    Span whole = parent.segment().divisibleSpan().orElseThrow();
    List<Work> works = new ArrayList<>();
    List<Answer.Bucket> small = new ArrayList<>();
    for (Answer.Bucket bucket : suspects) {
      Counts counts = bucket.counts();
      if (fetches(plan, counts)) {
        small.add(bucket);
      } else {
        Segment part = Segment.of(whole.part(width, bucket.index()));
        Grid grid = Grids.over(part, counts.larger(), plan.definition());
        works.add(new Work.Digest(part, grid, counts));
      }
    }
    for (int from = 0; from < small.size(); from += MAX_SPANS_PER_FETCH) {
      List<Answer.Bucket> batch =
          small.subList(from, Math.min(small.size(), from + MAX_SPANS_PER_FETCH));
      List<Span> spans = batch.stream().map(bucket -> whole.part(width, bucket.index())).toList();
      works.add(new Work.Fetch(new Segment(spans, false, null), total(batch)));
    }
    return works;
  }

  /** Whether a range is read, not bisected. Where a side has no rows, checksums rule none out. */
  public static boolean fetches(Plan plan, Counts range) {
    return range.larger() <= plan.definition().bisection().threshold()
        || range.source() == 0
        || range.target() == 0;
  }

  private static Counts total(List<Answer.Bucket> buckets) {
    return buckets.stream().map(Answer.Bucket::counts).reduce(Counts.ZERO, Counts::plus);
  }
}
