package dev.tieout.report.html;

import dev.tieout.core.messages.RunSheet;
import dev.tieout.core.messages.RunSheet.Verdict;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.Words;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run, with the evidence for one of its reconciliations. */
public record RunView(RunSheet sheet, boolean everything) implements View {

  @Override
  public String title() {
    return sheet.run().suite() + ": " + Words.of(sheet.run().status());
  }

  public Link path() {
    return Link.toRun(sheet.run().runId());
  }

  public boolean going() {
    return sheet.run().status() == Status.RUNNING;
  }

  public String took() {
    return RunDocument.took(sheet.run().startedAt(), sheet.run().finishedAt());
  }

  public List<StatusCount> tally() {
    return StatusCount.worstFirst(sheet.verdicts().stream().map(Verdict::status));
  }

  public @Nullable ReconciliationView evidence() {
    return sheet.chosen() == null ? null : new ReconciliationView(sheet.chosen(), everything);
  }

  public String chosen() {
    return sheet.chosen() == null ? "" : sheet.chosen().reconciliation().name();
  }

  public boolean canRecheck() {
    return !going() && sheet.run().status() != Status.PASSED;
  }

  public boolean hasFindings() {
    Set<Status> differing = Set.of(Status.MISMATCHED, Status.WITHIN_THRESHOLD);
    return !going() && sheet.verdicts().stream().map(Verdict::status).anyMatch(differing::contains);
  }

  public boolean canDrillDeeper() {
    ReconciliationReport chosen = sheet.chosen();
    return !going()
        && chosen != null
        && chosen.status() == Status.MISMATCHED
        && Set.of("aggregate", "parity").contains(chosen.reconciliation().mode());
  }
}
