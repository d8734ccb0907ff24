package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Segment;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Usage;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.shares.Shares;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the tasks of one reconciliation share.
 *
 * @param rows null in a mode that compares no rows
 * @param axis what the spans of its segments refer to; null if it has none
 * @param shares what the shares of its segments refer to; null if it has none
 * @param checksum null where rows are streamed
 * @param drill whether differences are located, or only detected
 * @param firstTasks how many tasks start the work; their paths are 0, 1 and so on
 * @param day the date in UTC, by which accepted differences expire
 */
public record Plan(
    Reconciliation definition,
    Both<Relation> relations,
    Coverage coverage,
    @Nullable RowLayout rows,
    @Nullable Axis axis,
    @Nullable Shares shares,
    @Nullable Checksum checksum,
    List<Grouping> groupings,
    boolean drill,
    int firstTasks,
    ReconciliationReport.Strategy strategy,
    ReconciliationReport.@Nullable Cutoff cutoff,
    List<String> warnings,
    Both<Usage> usage,
    LocalDate day) {

  public Selection select(Segment segment, Side side) {
    if (shares == null) {
      return new Selection(segment, side, axis, checksum);
    }
    // With no checksum, only Java knows a row's bucket.
    return new Selection(
        checksum == null ? segment.in(null) : segment,
        side,
        axis,
        checksum,
        shares.pieces(side, segment.share()));
  }

  /** Whether a row's twin may lie in another task's segment. */
  public boolean hasStrays() {
    return shares != null && shares.aligned();
  }

  /** Whether only some keys are read. */
  public boolean listsRows() {
    return coverage.rows() == Coverage.Rows.LISTED;
  }

  /** Null in mode structure, which has no datasets. */
  public @Nullable String fingerprint() {
    return definition.structure() == null ? Relation.fingerprint(relations) : null;
  }

  public boolean showsKeys() {
    return definition.reporting().showsKeys();
  }

  /** Whether a digest stands for a differing row, which has no key and may not be shown. */
  public boolean digestsRows() {
    return rows != null && !rows.keyed() && !definition.reporting().showsValues();
  }

  /** Whether findings may carry the text of a row's key. */
  public boolean namesRows() {
    return showsKeys() && !digestsRows();
  }

  /** How long after it is opened the task may start. Nothing is to be held in the meantime. */
  public Duration delayOf(Task task) {
    return task.work() instanceof Work.Reread reread && reread.attempt() > 0
        ? requireNonNull(definition.confirm()).after()
        : Duration.ZERO;
  }

  /** Names a task's segment for a message, with its bounds where keys may be shown. */
  public String describe(Task task) {
    String name = "segment " + task.path();
    if (axis == null || !showsKeys() || !(task.work() instanceof Work.OnRows work)) {
      return name;
    }
    return work.segment()
        .bounds()
        .map(s -> axis.column().name() + " " + axis.text(s.first()) + " to " + axis.text(s.last()))
        .map(bounds -> name + " (" + bounds + ")")
        .orElse(name);
  }
}
