package dev.tieout.report;

import static dev.tieout.report.Words.count;
import static dev.tieout.report.Words.number;

import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.StructureFinding;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one reconciliation found, in one line. */
public record Headline(
    Status status,
    String mode,
    @Nullable String error,
    @Nullable Long sourceRows,
    @Nullable Long targetRows,
    @Nullable Summary summary,
    List<GroupLevel> levels,
    @Nullable Coverage coverage,
    ReconciliationReport.@Nullable Cutoff cutoff) {

  public static String of(ReconciliationReport report) {
    return report.structure().tally() != null
        ? of(report.structure().tally())
        : new Headline(
                report.status(),
                report.reconciliation().mode(),
                report.error(),
                report.source().count(),
                report.target().count(),
                report.rows().summary(),
                report.totals().levels(),
                report.terms().coverage(),
                report.terms().cutoff())
            .text();
  }

  public static String of(EntrySummary entry) {
    return entry.structureSummary() != null
        ? of(entry.structureSummary())
        : new Headline(
                entry.status(),
                entry.mode(),
                entry.error(),
                entry.source().count(),
                entry.target().count(),
                entry.summary(),
                entry.levels(),
                entry.coverage(),
                entry.cutoff())
            .text();
  }

  private static String of(StructureFinding.Tally tally) {
    String found =
        tally.faults() == 0
            ? "the structure of " + count(tally.tables(), "table") + " is all there"
            : count(tally.faults(), "fault") + " in the structure";
    return found
        + (tally.extras() == 0 ? "" : "; the target has " + count(tally.extras(), "addition"));
  }

  private String text() {
    return switch (status) {
      case PASSED ->
          agreement() + covered(mode.equals("row_checksum") || mode.equals("parity")) + caughtUp();
      case WITHIN_THRESHOLD, MISMATCHED -> differences() + caughtUp() + covered(false);
      case FAILED -> Values.brief(Objects.requireNonNullElse(error, "failed"), 100);
      case CANCELLED, SKIPPED -> "stopped before a verdict";
      case RUNNING -> "no verdict yet";
    };
  }

  /** What is less than all columns and all rows. Rows that match do so "in" their columns. */
  private String covered(boolean matching) {
    if (coverage == null || coverage.extent().whole()) {
      return "";
    }
    Coverage.Extent extent = coverage.extent();
    if (extent.hasAllColumns()) {
      return "; " + Words.of(extent);
    }
    return (matching ? " in " : "; compared ") + Words.of(extent);
  }

  private String caughtUp() {
    return summary == null || summary.caughtUp() == 0
        ? ""
        : "; " + number(summary.caughtUp()) + " caught up";
  }

  private String agreement() {
    if (mode.equals("aggregate")) {
      return levels.isEmpty() || levels.get(0).columns().isEmpty()
          ? "the totals agree"
          : "the totals agree in " + count(levels.get(0).groups(), "group");
    }
    if (sourceRows == null) {
      return "the sides agree";
    }
    return count(sourceRows, "row")
        + (mode.equals("row_count") ? " on each side" : sourceRows == 1 ? " matches" : " match");
  }

  private String differences() {
    List<String> parts = new ArrayList<>();
    if (mode.equals("row_count")
        && sourceRows != null
        && targetRows != null
        && !sourceRows.equals(targetRows)) {
      long surplus = targetRows - sourceRows;
      parts.add(
          "the target has " + count(Math.abs(surplus), surplus < 0 ? "fewer row" : "more row"));
    } else if (summary != null) {
      parts.addAll(rows(summary));
    }
    if (cutoff != null && cutoff.beyondMaxLag()) {
      parts.add("the target lags more than cutoff.max_lag");
    }
    for (String layer : List.of("count", "numeric")) {
      levels.stream()
          .filter(level -> level.layer().equals(layer) && level.status() != Status.PASSED)
          .findFirst()
          .ifPresent(level -> parts.add(groups(level)));
    }
    if (parts.isEmpty()) {
      return status == Status.MISMATCHED
          ? "the sides differ; the rows were not located"
          : "the sides differ within the threshold";
    }
    return String.join("; ", parts);
  }

  private static List<String> rows(Summary summary) {
    List<String> parts = new ArrayList<>();
    if (summary.differences() > 0) {
      List<String> kinds = new ArrayList<>();
      addKind(kinds, summary.modified(), " modified");
      addKind(kinds, summary.missingInTarget(), " missing in target");
      addKind(kinds, summary.missingInSource(), " missing in source");
      parts.add(
          (summary.partial() ? "at least " : "")
              + rowsDiffer(summary.differences())
              + ": "
              + String.join(", ", kinds));
    }
    if (summary.withinTolerance() > 0) {
      long rows = summary.withinTolerance();
      parts.add(
          (parts.isEmpty() ? rowsDiffer(rows) : number(rows) + " more") + " within tolerance");
    }
    if (summary.lostDigits() > 0) {
      parts.add(count(summary.lostDigits(), "row") + " lost digits");
    }
    if (summary.accepted() > 0) {
      parts.add(count(summary.accepted(), "accepted difference"));
    }
    if (summary.unsettled() > 0) {
      parts.add(count(summary.unsettled(), "unsettled row"));
    }
    return parts;
  }

  private static String rowsDiffer(long rows) {
    return count(rows, "row") + (rows == 1 ? " differs" : " differ");
  }

  private static void addKind(List<String> kinds, long rows, String kind) {
    if (rows > 0) {
      kinds.add(number(rows) + kind);
    }
  }

  private static String groups(GroupLevel level) {
    boolean beyond = level.mismatched() > 0;
    String what = level.layer().equals("count") ? "the row counts differ" : "the totals differ";
    String where =
        level.columns().isEmpty()
            ? ""
            : " in "
                + number(beyond ? level.mismatched() : level.withinThreshold())
                + " of "
                + count(level.groups(), "group");
    return what + where + (beyond ? "" : ", within the threshold");
  }
}
