package dev.tieout.core.plan;

import dev.tieout.core.rules.RowLayout;
import java.util.List;

/** Plans the checks that name differing rows. */
final class RowCheck {
  private RowCheck() {}

  /**
   * A run that may stop early counts first, so that its report has the counts all the same. But
   * unequal counts settle nothing where rows may be accepted or catch up.
   */
  static Draft values(ComparedData data, boolean drill) {
    RowPlan rows = data.rows();
    boolean excuses = data.definition().confirm() != null || !data.definition().accept().isEmpty();
    return data.draft(
        rows, List.of(), drill || excuses ? rows.works() : List.of(new Work.Count(rows.works())));
  }

  static Draft counts(ComparedData data, boolean drill) {
    RowLayout keys = data.pairing().keyLayout(data.pairing().rules());
    RowPlan rows = drill && keys.keyCount() > 0 ? data.rows(keys) : null;
    return data.draft(
        rows, List.of(), List.of(new Work.Count(rows == null ? List.of() : rows.works())));
  }
}
