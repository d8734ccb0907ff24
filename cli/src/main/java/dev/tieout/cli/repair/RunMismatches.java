package dev.tieout.cli.repair;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.cli.history.RunFindings;
import dev.tieout.cli.ledger.Ledger;
import dev.tieout.cli.suite.SelectionFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.repair.Mismatch;
import dev.tieout.core.rerun.Rerun;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.names.Inclusion;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.NextStep;
import dev.tieout.report.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the mismatches of a run, and refuses those that cannot be repaired. */
record RunMismatches(RunReport run, @Nullable Ledger ledger) {
  List<Mismatch> chosen(SelectionFlags selection, long maxRows) throws IOException {
    if (run.finishedAt() == null) {
      throw new CommandRefused(
          "run "
              + run.runId()
              + " is partial: it has not ended, or was killed; wait for it, or resume it");
    }
    Problems problems = new Problems();
    Set<String> names =
        Inclusion.choose(
            run.reconciliations().stream().map(RunMismatches::name).collect(toSet()),
            selection.include,
            selection.exclude,
            problems);
    problems.refuseIfAny();
    List<ReconciliationReport> reports =
        run.reconciliations().stream()
            .filter(
                report ->
                    names.contains(name(report))
                        && report.status().compareTo(Status.MISMATCHED) >= 0)
            .toList();
    refuseObstacles(reports);
    long rows =
        reports.stream()
            .mapToLong(report -> requireNonNull(report.rows().summary()).differences())
            .sum();
    if (rows > maxRows) {
      throw new CommandRefused(
          "%s differ, and --max-rows is %s; if so many are really wrong, raise it"
              .formatted(Words.count(rows, "row"), Words.number(maxRows)));
    }
    RunFindings findings = new RunFindings(run, ledger);
    List<Mismatch> mismatches = new ArrayList<>();
    for (ReconciliationReport report : reports) {
      mismatches.add(mismatch(report, findings));
    }
    return mismatches;
  }

  private static void refuseObstacles(List<ReconciliationReport> reports) {
    List<String> refusals =
        reports.stream()
            .flatMap(
                report ->
                    Mismatch.obstacle(report)
                        .map(why -> name(report) + " cannot be repaired: " + why)
                        .stream())
            .toList();
    if (!refusals.isEmpty()) {
      throw new CommandRefused(
          String.join("\n", refusals)
              + (refusals.size() < reports.size()
                  ? "\nTo repair the others, add "
                      + String.join(
                          " ", Mismatch.choosing(reports).stream().map(NextStep::quote).toList())
                  : ""));
    }
  }

  private Mismatch mismatch(ReconciliationReport report, RunFindings findings) {
    StoredEntry entry = findings.entry(report);
    JsonNode kept =
        entry != null
            ? entry.entry().definition()
            : run.only(report).definitions().stream().findFirst().orElse(null);
    return new Mismatch(
        CommandRefused.unlessValid("", () -> Rerun.definition(Rerun.Earlier.of(report, kept))),
        report,
        () -> {
          try (Stream<RowFinding> rows = findings.rows(report)) {
            return rows.filter(row -> row.accepted() == null).map(RowFinding::key).toList();
          }
        });
  }

  private static String name(ReconciliationReport report) {
    return report.reconciliation().name();
  }
}
