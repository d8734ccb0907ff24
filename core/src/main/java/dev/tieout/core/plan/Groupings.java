package dev.tieout.core.plan;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.schema.Pairing;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Aggregate;
import dev.tieout.core.suite.AggregateThresholds;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Reconciliation;
import java.util.List;
import java.util.function.Consumer;

/** Plans the totals of the aggregate and parity modes. */
record Groupings(
    Reconciliation definition, Pairing pairing, Rules rules, Consumer<String> warnings) {

  /** Row counts for each combination of the partition columns. */
  Grouping partitionCounts() {
    Measure rows = new Measure(Measure.ALL_ROWS, Measure.Function.COUNT);
    return new Grouping(
        Grouping.COUNT_LAYER,
        groups(definition.partitionColumns()),
        false,
        List.of(figure(rows)),
        AggregateThresholds.EXACT);
  }

  Grouping measures() {
    Aggregate aggregate = definition.aggregate();
    return new Grouping(
        Grouping.NUMERIC_LAYER,
        groups(aggregate.groupColumns()),
        true,
        aggregate.measures().stream().map(this::figure).toList(),
        aggregate.thresholds());
  }

  private List<ColumnPair> groups(List<String> names) {
    return names.stream().map(name -> pairing.pair(name, rules::forGroup)).distinct().toList();
  }

  private Grouping.Figure figure(Measure measure) {
    if (measure.countsRows()) {
      return new Grouping.Figure(measure, null);
    }
    ColumnPair column =
        switch (measure.function()) {
          case MIN, MAX -> pairing.pair(measure.column(), rules::forExtreme);
          case COUNT -> exact(measure);
          case SUM, AVG -> summable(measure);
        };
    Grouping.Figure figure = new Grouping.Figure(measure, column);
    if (figure.addsFloats()) {
      warnings.accept(
          measure.rendered()
              + " adds floating point numbers and is compared to 15 significant digits; its last"
              + " digits depend on the order of rows, so give it a threshold");
    }
    return figure;
  }

  private ColumnPair exact(Measure measure) {
    return pairing.pair(
        measure.column(),
        (source, target) -> new ColumnPair(source, target, Rule.of(Rule.Form.EXACT)));
  }

  private ColumnPair summable(Measure measure) {
    ColumnPair column = exact(measure);
    for (Side side : Side.values()) {
      ColumnType type = column.on(side).type();
      if (!type.numeric()) {
        throw new Failure(
            measure.rendered() + " needs numbers, but the " + side + " column is " + type.name());
      }
    }
    return column;
  }
}
