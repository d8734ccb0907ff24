package dev.tieout.core.suite;

import java.util.List;

/**
 * The totals that aggregate mode, or parity's numeric layer, compares.
 *
 * @param groupColumns source names, outermost first; empty for the whole table. In aggregate mode
 *     the key columns stand in where the suite names none.
 */
public record Aggregate(
    List<Measure> measures, List<String> groupColumns, AggregateThresholds thresholds) {

  public static final Aggregate NONE =
      new Aggregate(List.of(), List.of(), AggregateThresholds.EXACT);
}
