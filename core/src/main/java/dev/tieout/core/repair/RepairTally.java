package dev.tieout.core.repair;

import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.writing.Write;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The rows of one reconciliation that a repair writes, and those that it leaves. */
public record RepairTally(
    ReconciliationReport report,
    long inserted,
    long updated,
    long deleted,
    Map<Skip, Long> skipped) {
  static RepairTally of(TableRepair repair, List<Mend> mended, Map<Skip, Long> skipped) {
    ToLongFunction<Write.Verb> count =
        verb -> mended.stream().filter(mend -> mend.verb() == verb).count();
    return new RepairTally(
        repair.table.mismatch.report(),
        count.applyAsLong(Write.Verb.INSERT),
        count.applyAsLong(Write.Verb.UPDATE),
        count.applyAsLong(Write.Verb.DELETE),
        skipped);
  }

  public RepairEntry.Counts counts() {
    return new RepairEntry.Counts(
        inserted, updated, deleted, skipped.values().stream().mapToLong(Long::longValue).sum());
  }
}
