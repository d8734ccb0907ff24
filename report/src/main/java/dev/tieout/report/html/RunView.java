package dev.tieout.report.html;

import dev.tieout.core.messages.RunSheet;
import dev.tieout.core.messages.RunSheet.Verdict;
import dev.tieout.core.repair.Mismatch;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.NextStep;
import dev.tieout.report.Words;
import java.time.Duration;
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

  public String elapsed() {
    return Words.duration(
        Duration.ofSeconds(
            Math.max(1, Duration.between(sheet.run().startedAt(), sheet.now()).toSeconds())));
  }

  /** Null unless a suite of the run's name is stored. */
  public @Nullable Link suite() {
    return sheet.suiteSavedAt() == null
        ? null
        : new Link("/suites/" + Link.encode(sheet.run().suite()));
  }

  /** A recheck keeps the settings of the run that it repeats. */
  public boolean suiteChangedSince() {
    return sheet.suiteSavedAt() != null && sheet.suiteSavedAt().isAfter(sheet.run().startedAt());
  }

  /** The editor, about to take a change to the chosen table. */
  public @Nullable Link suggestions() {
    Link suite = suite();
    return suite == null
        ? null
        : suite.with("run", sheet.run().runId()).with("reconciliation", chosen());
  }

  /** A table that passed is not in a recheck. */
  public String toRecheck() {
    return sheet.chosen() == null || sheet.chosen().status() == Status.PASSED ? "" : chosen();
  }

  public List<String> columnsToDrillBy() {
    ReconciliationReport chosen = sheet.chosen();
    return chosen == null
        ? List.of()
        : Rerun.Earlier.of(chosen, null).columns().stream()
            .filter(
                column ->
                    chosen.totals().levels().stream()
                        .noneMatch(level -> level.columns().contains(column)))
            .toList();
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

  /** The command that mends the chosen table; null where none can. */
  public @Nullable String repair() {
    return going() || sheet.chosen() == null || !Mismatch.isRepairable(sheet.chosen())
        ? null
        : "tieout repair "
            + sheet.run().runId()
            + " --include "
            + NextStep.quote(chosen())
            + " --server URL --connections FILE";
  }

  public boolean canRecheck() {
    return !going() && sheet.run().status() != Status.PASSED;
  }

  public boolean canResume() {
    return Rerun.whyNotResumed(sheet.run().runId(), sheet.run().status(), sheet.run().parent())
        .isEmpty();
  }

  public boolean chosenHasFindings() {
    return sheet.verdicts().stream()
        .anyMatch(verdict -> verdict.hasFindings() && verdict.name().equals(chosen()));
  }

  public boolean othersHaveFindings() {
    return !going()
        && sheet.verdicts().stream()
            .anyMatch(verdict -> verdict.hasFindings() && !verdict.name().equals(chosen()));
  }

  public boolean canDrillDeeper() {
    ReconciliationReport chosen = sheet.chosen();
    return !going()
        && chosen != null
        && chosen.status() == Status.MISMATCHED
        && Set.of("aggregate", "parity").contains(chosen.reconciliation().mode());
  }
}
