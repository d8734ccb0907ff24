package dev.tieout.core.plan;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Sides;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Bisection;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How the rows of two relations are compared: the method, and segments that cover them once. */
record RowPlan(RowLayout layout, Methods.Method method, @Nullable Axis axis, List<Work> works) {
  /** A range is this many times {@code bisection.threshold}: a quarter of a million by default. */
  private static final int THRESHOLDS_PER_RANGE = 16;

  static RowPlan of(
      Reconciliation definition,
      RowLayout layout,
      Sides sides,
      Both<Relation> relations,
      Consumer<String> warnings) {
    Bisection bisection = definition.bisection();
    // A table below the threshold is read whole, and a suite may not lift a connection's ban so.
    long most =
        sides.allowStreaming() ? Long.MAX_VALUE / THRESHOLDS_PER_RANGE : Queries.ROWS_IN_BULK;
    long threshold = Math.min(bisection.threshold(), most);
    Both<Sample> samples =
        sides.ask((side, queries) -> Sample.of(queries, relations.on(side), threshold));
    Both<Long> counted = Both.from(side -> samples.on(side).rows());
    boolean small = samples.all(Sample::small);
    Methods.Method method =
        new Methods(definition, sides, relations, warnings).choose(layout, small);
    // The size only serves to choose ranges and buckets, and may cost a count of every row.
    boolean oneRead = method.checksum() == null && !Both.from(sides::on).all(Queries::scansRanges);
    if (small || oneRead) {
      long rows = Counts.of(counted).larger();
      return new RowPlan(
          layout, method, null, List.of(work(Segment.ALL, rows, definition, method)));
    }

    Both<Queries.Estimate> whole =
        sides.ask((side, queries) -> size(queries, relations.on(side), side, counted.on(side)));
    long rows = Math.max(whole.source().rows(), whole.target().rows());
    // Where rows are slow to come, a range takes about a second, and more workers can share.
    long rangeRows =
        Math.min(
            threshold * THRESHOLDS_PER_RANGE,
            Math.min(samples.source().rowsPerSecond(), samples.target().rowsPerSecond()));
    Optional<Ranges.Cut> cut =
        new Ranges(sides, relations, whole, definition.reporting().showsKeys())
            .cut(layout, rows, rangeRows);
    if (cut.isEmpty()) {
      return new RowPlan(
          layout, method, null, List.of(work(Segment.ALL, rows, definition, method)));
    }
    RowPlan plan = inRanges(layout, method, cut.get(), definition);
    Checksum checksum = method.checksum();
    boolean futile =
        checksum != null
            && !method.required()
            && new Pilot(sides, relations, checksum, cut.get().axis())
                .findsWidespreadDifferences(plan.works());
    return futile
        ? inRanges(
            layout,
            Methods.streaming("most checksums differ in samples across the table"),
            cut.get(),
            definition)
        : plan;
  }

  private static RowPlan inRanges(
      RowLayout layout, Methods.Method method, Ranges.Cut cut, Reconciliation definition) {
    List<Work> works = new ArrayList<>();
    for (Ranges.Range range : cut.ranges()) {
      works.add(work(Segment.of(range.span()), range.rows(), definition, method));
    }
    works.add(work(Segment.outside(cut.extent()), 0, definition, method));
    return new RowPlan(layout, method, cut.axis(), works);
  }

  /** The optimiser's estimate, unless more rows than that have already been seen. */
  private static Queries.Estimate size(Queries queries, Relation relation, Side side, long seen) {
    Queries.Estimate estimate = queries.estimate(relation, Selection.all(side));
    return estimate.rows() >= seen
        ? estimate
        : new Queries.Estimate(queries.count(relation, Long.MAX_VALUE), estimate.cost());
  }

  private static Work work(
      Segment segment, long rows, Reconciliation definition, Methods.Method method) {
    return method.checksum() == null
        ? new Work.Fetch(segment, null)
        : new Work.Digest(segment, Grids.over(segment, rows, definition), null);
  }
}
