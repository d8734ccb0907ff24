package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Span;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Work;
import dev.tieout.core.tree.Answer;
import dev.tieout.core.tree.Step;
import dev.tieout.core.verdict.SegmentNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Builds the report's drill tree: the segments in which Java found differences. */
final class SegmentTree {
  private static final int MAX_NODES = 1000;

  private final Plan plan;
  private final Map<String, Step> steps;
  private int room = MAX_NODES;

  SegmentTree(Plan plan, Map<String, Step> steps) {
    this.plan = plan;
    this.steps = steps;
  }

  /** The nodes for the tasks whose paths are the prefix and one number. */
  List<SegmentNode> nodes(String prefix) {
    List<SegmentNode> nodes = new ArrayList<>();
    for (Step step : under(prefix)) {
      String below = step.task().path() + ".";
      if (!(step.task().work() instanceof Work.OnRows work)
          || !(step.result().answer() instanceof Answer.WithCounts answer)) {
        nodes.addAll(nodes(below));
        continue;
      }
      long differences = differences(step);
      if (differences > 0 && room > 0) {
        room--;
        nodes.add(node(step, work.segment(), answer.counts(), differences, nodes(below)));
      }
    }
    return nodes;
  }

  private long differences(Step step) {
    List<Step> children = under(step.task().path() + ".");
    long below = children.stream().mapToLong(this::differences).sum();
    if (step.result().answer() instanceof Answer.Reread again) {
      return again.settled().summary().differences() + below;
    }
    // Rows that were read again count as they were found then.
    return children.isEmpty() ? step.result().differences() : below;
  }

  private List<Step> under(String prefix) {
    return IntStream.iterate(0, i -> i + 1)
        .mapToObj(i -> steps.get(prefix + i))
        .takeWhile(Objects::nonNull)
        .toList();
  }

  private SegmentNode node(
      Step step, Segment segment, Counts counts, long differences, List<SegmentNode> children) {
    Axis axis = plan.axis();
    Span bounds = plan.showsKeys() ? segment.bounds().orElse(null) : null;
    boolean bounded = axis != null && bounds != null;
    Integer buckets = segment.spans().size() > 1 ? Integer.valueOf(segment.spans().size()) : null;
    return new SegmentNode(
        step.task().path(),
        bounded ? requireNonNull(axis).text(requireNonNull(bounds).first()) : null,
        bounded ? requireNonNull(axis).text(requireNonNull(bounds).last()) : null,
        segment.hashBuckets() == null
            ? buckets
            : Integer.valueOf(segment.hashBuckets().chosen().size()),
        counts.source(),
        counts.target(),
        differences,
        children);
  }
}
