package dev.tieout.core.plan;

import java.util.ArrayList;
import java.util.List;

/** Plans the checks that start with totals. */
final class TotalsCheck {
  private TotalsCheck() {}

  static Draft aggregate(ComparedData data) {
    List<Grouping> groupings = new ArrayList<>();
    Work measures = totals(data.groupings().measures(), List.of(), groupings);
    return data.draft(null, groupings, List.of(measures));
  }

  /** Counts by partition, then any measures, then the rows. */
  static Draft parity(ComparedData data) {
    List<Grouping> groupings = new ArrayList<>();
    List<Work> later = new ArrayList<>();
    if (!data.definition().aggregate().measures().isEmpty()) {
      later.add(totals(data.groupings().measures(), List.of(), groupings));
    }
    RowPlan rows = data.rows();
    later.addAll(rows.works());
    Work counts = totals(data.groupings().partitionCounts(), later, groupings);
    return data.draft(rows, groupings, List.of(counts));
  }

  private static Work totals(Grouping grouping, List<Work> then, List<Grouping> groupings) {
    groupings.add(grouping);
    return new Work.Totals(groupings.size() - 1, grouping.firstLevel(), List.of(), then);
  }
}
