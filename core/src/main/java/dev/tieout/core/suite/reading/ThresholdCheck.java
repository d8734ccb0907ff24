package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Aggregate;
import dev.tieout.core.suite.AggregateThresholds;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Warns of thresholds that will not do what their author meant. */
record ThresholdCheck(Problems problems) {

  void limits(@Nullable Threshold threshold, Node node) {
    BigDecimal percentage = threshold == null ? null : threshold.percentage();
    if (percentage != null && percentage.compareTo(BigDecimal.ONE) >= 0) {
      problems.warn(
          node.get("percentage").place(),
          "is a fraction, so this accepts a difference of "
              + percentage.movePointRight(2).toPlainString()
              + "%");
    }
  }

  void aggregate(Aggregate aggregate, Node node) {
    AggregateThresholds thresholds = aggregate.thresholds();
    Set<String> measures =
        aggregate.measures().stream()
            .map(measure -> Measure.comparable(measure.rendered()))
            .collect(Collectors.toSet());
    Set<String> groups =
        aggregate.groupColumns().stream().map(Names::fold).collect(Collectors.toSet());
    limits(thresholds.overall(), node);
    perMeasure(thresholds.perMeasure(), measures, node.get("per_measure"));
    Names.refuseRepeats(thresholds.perColumn().keySet(), node.get("per_column"), problems);
    thresholds
        .perColumn()
        .forEach(
            (column, level) -> {
              Node levelNode = node.get("per_column").get(column);
              if (!groups.contains(Names.fold(column))) {
                problems.warn(levelNode.place(), "is ignored: it is not a group column");
              }
              limits(level.overall(), levelNode);
              perMeasure(level.perMeasure(), measures, levelNode.get("per_measure"));
            });
  }

  void comparison(ComparisonBlock block, Node node) {
    List<ComparisonBlock.Column> columns = block.columns();
    Names.refuseRepeats(
        columns.stream().map(ComparisonBlock.Column::column).toList(),
        node.get("columns"),
        problems);
    List<Node> nodes = node.get("columns").items();
    for (int i = 0; i < Math.min(columns.size(), nodes.size()); i++) {
      limits(columns.get(i).tolerance(), nodes.get(i).get("tolerance"));
    }
  }

  private void perMeasure(Map<String, Threshold> thresholds, Set<String> measures, Node node) {
    Names.refuseRepeats(
        thresholds.keySet().stream().map(Measure::comparable).toList(), node, problems);
    thresholds.forEach(
        (name, threshold) -> {
          if (!measures.contains(Measure.comparable(name))) {
            problems.warn(
                node.get(name).place(),
                "is ignored: it names no measure, as \"SUM(amount)\" would");
          }
          limits(threshold, node.get(name));
        });
  }
}
