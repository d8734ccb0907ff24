package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Piece;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Sides;
import dev.tieout.core.access.Span;
import dev.tieout.core.compare.MemoryBudget;
import dev.tieout.core.compare.RowComparison;
import dev.tieout.core.compare.RowWidth;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.shares.Sharing;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Bisection;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checksums a few buckets at some places in a table. If most of them differ everywhere, nearly
 * every row would be fetched after all, and checksums first would be wasted.
 */
record Pilot(Sides sides, Both<Relation> relations, Checksum checksum) {
  private static final int PLACES = 3;
  private static final int BUCKETS = 8;
  private static final int TRIED_ROWS = 1000;
  private static final int MANY_OF_THOSE = 4;
  private static final long HEAP_FOR_THOSE = 16 << 20;

  /** Where rows are streamed: whether so many differ that sums could not name their keys. */
  static boolean findsManyDifferences(
      Sides sides, Both<Relation> relations, RowLayout layout, Piece ofSource) {
    Set<List<@Nullable String>> keys = new HashSet<>();
    LongAdder differing = new LongAdder();
    try (RowComparison comparison =
        new RowComparison(layout, new MemoryBudget(HEAP_FOR_THOSE), RowWidth.NARROW)) {
      comparison.feed(
          Side.SOURCE,
          key -> keys.contains(key) || (keys.size() < TRIED_ROWS && keys.add(key)),
          sink ->
              sides
                  .on(Side.SOURCE)
                  .read(
                      relations.source(),
                      layout.toRead(Side.SOURCE),
                      Selection.of(ofSource, Side.SOURCE),
                      sink));
      if (keys.isEmpty()) {
        return false;
      }
      // As a share would ask, which is by the index.
      Selection anywhere = new Selection(Segment.share(0), Side.TARGET, null, null);
      comparison.feed(
          Side.TARGET,
          keys::contains,
          sink ->
              sides
                  .on(Side.TARGET)
                  .readKeys(relations.target(), layout, anywhere, List.copyOf(keys), sink));
      comparison.finish(sides.cancellation(), difference -> differing.increment());
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.TOO_WIDE) {
        throw failure;
      }
    }
    return differing.sum() >= MANY_OF_THOSE;
  }

  boolean findsWidespreadDifferences(Both<Piece> sample, Bisection bisection) {
    int buckets = (int) Math.max(BUCKETS, Sharing.SAMPLED_ROWS / Grids.bucketRows(bisection));
    return mostlyDiffers(
        new Grid(buckets, null),
        side -> new Selection(Segment.ALL, side, null, checksum).within(List.of(sample.on(side))));
  }

  boolean findsWidespreadDifferences(Axis axis, List<Work> works) {
    List<Work.Digest> ranges =
        works.stream()
            .map(Work.Digest.class::cast)
            .filter(digest -> digest.grid().width() != null && digest.grid().buckets() >= BUCKETS)
            .toList();
    return ranges.size() >= PLACES
        && IntStream.range(0, PLACES)
            .mapToObj(place -> ranges.get((2 * place + 1) * ranges.size() / (2 * PLACES)))
            .allMatch(range -> startsBadly(axis, range));
  }

  private boolean startsBadly(Axis axis, Work.Digest range) {
    BigInteger width = requireNonNull(range.grid().width());
    Span start =
        range
            .segment()
            .divisibleSpan()
            .orElseThrow()
            .part(width.multiply(BigInteger.valueOf(BUCKETS)), 0);
    return mostlyDiffers(
        new Grid(BUCKETS, width), side -> new Selection(Segment.of(start), side, axis, checksum));
  }

  private boolean mostlyDiffers(Grid grid, Function<Side, Selection> rows) {
    Both<List<Queries.Digest>> digests =
        sides.ask(
            (side, queries) ->
                queries.digest(relations.on(side), side, checksum, rows.apply(side), grid));
    return digests.source().stream().filter(d -> !digests.target().contains(d)).count()
        > grid.buckets() / 2;
  }
}
