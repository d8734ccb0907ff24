package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Aggregate;
import dev.tieout.core.suite.AggregateThresholds;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.keys.Key;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An {@code aggregate} block as it is written, where one measure may name several functions. */
record WrittenAggregate(
    @Key("The totals to compare.") List<Measures> measures,
    @Key("The hierarchy of groups, outermost first.") List<String> groupColumns,
    @Key("How far apart the totals may be.") @Nullable AggregateThresholds thresholds) {

  record Measures(
      @Key(value = "A source column, or \"*\" with COUNT.", required = true) String column,
      @Key(value = "One function or several.", required = true) List<Measure.Function> function) {}

  /** {@code fallbackGroups} stand in where the block names no group column. */
  Aggregate resolve(Node node, List<String> fallbackGroups, Problems problems) {
    Set<Measure> expanded = new LinkedHashSet<>();
    List<Node> nodes = node.get("measures").items();
    for (int i = 0; i < measures.size(); i++) {
      for (Measure.Function function : measures.get(i).function()) {
        Measure measure = new Measure(measures.get(i).column(), function);
        if (measure.countsRows() && function != Measure.Function.COUNT) {
          problems.error(
              nodes.get(Math.min(i, nodes.size() - 1)).get("function").place(),
              "the column \"*\" takes only COUNT, not " + function);
        }
        expanded.add(measure);
      }
    }
    Names.refuseRepeats(groupColumns, node.get("group_columns"), problems);
    Aggregate aggregate =
        new Aggregate(
            List.copyOf(expanded),
            groupColumns.isEmpty() ? fallbackGroups : groupColumns,
            thresholds == null ? AggregateThresholds.EXACT : thresholds);
    new ThresholdCheck(problems).aggregate(aggregate, node.get("thresholds"));
    return aggregate;
  }
}
