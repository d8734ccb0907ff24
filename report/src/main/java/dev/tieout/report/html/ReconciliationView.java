package dev.tieout.report.html;

import dev.tieout.core.suite.edits.Suggestions;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import dev.tieout.report.Headline;
import dev.tieout.report.Measures;
import dev.tieout.report.Values;
import dev.tieout.report.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One reconciliation's report, as the dashboard and a run's document both show it. */
record ReconciliationView(ReconciliationReport report, boolean everything) {
  private static final int ROWS = 50;
  private static final int GROUPS = 100;
  private static final int DEEPEST_INDENT = 5;

  record Side(String role, SideReport report) {
    public String time() {
      return Words.duration(Duration.ofMillis(report.queryMillis()));
    }
  }

  record Row(List<String> key, RowFinding finding, List<Change> changes, boolean canBeAccepted) {}

  /** Without the values below the {@code detailed} level. */
  record Change(String column, @Nullable String source, @Nullable String target) {}

  record Group(int depth, String name, String remark, List<Measure> measures) {}

  record Measure(String name, String source, String target, String diff) {}

  public String headline() {
    return report.status() == Status.FAILED ? "no verdict" : Headline.of(report);
  }

  public List<Side> sides() {
    return List.of(new Side("Source", report.source()), new Side("Target", report.target()));
  }

  public long mostInAColumn() {
    return report.rows().columnDifferences().get(0).rows();
  }

  public List<String> keyColumns() {
    return List.copyOf(report.rows().sample().get(0).key().keySet());
  }

  public List<Row> rows() {
    return shownRows().stream()
        .map(
            row ->
                new Row(
                    row.key().values().stream().map(Values::whole).toList(),
                    row,
                    changes(row),
                    Suggestions.canAccept(report, row)))
        .toList();
  }

  public boolean hasMoreRows() {
    return shownRows().size() < report.rows().sample().size();
  }

  public long rowsNotShown() {
    Summary summary = report.rows().summary();
    long shown = shownRows().stream().mapToLong(RowFinding::count).sum();
    return summary == null ? 0 : Math.max(0, summary.differences() + summary.accepted() - shown);
  }

  public List<GroupLevel> levels() {
    return report.totals().levels().stream().filter(level -> !level.columns().isEmpty()).toList();
  }

  public List<Group> groups() {
    return allGroups().stream().limit(everything ? Long.MAX_VALUE : GROUPS).toList();
  }

  public int groupsNotShown() {
    return everything ? 0 : Math.max(0, allGroups().size() - GROUPS);
  }

  private List<RowFinding> shownRows() {
    return everything
        ? report.rows().sample()
        : report.rows().sample().stream().limit(ROWS).toList();
  }

  private static List<Change> changes(RowFinding row) {
    List<Change> changes = new ArrayList<>();
    for (String column : row.columns() == null ? List.<String>of() : row.columns()) {
      RowFinding.Values both = row.values() == null ? null : row.values().get(column);
      changes.add(
          both == null
              ? new Change(column, null, null)
              : new Change(column, Values.whole(both.source()), Values.whole(both.target())));
    }
    return changes;
  }

  private List<Group> allGroups() {
    List<Group> flat = new ArrayList<>();
    flatten(report.totals().groups(), 0, 0, flat);
    return flat;
  }

  private static void flatten(
      List<GroupFinding> groups, int depth, int inheritedColumns, List<Group> flat) {
    for (GroupFinding group : groups) {
      String name =
          group.key().entrySet().stream()
              .skip(inheritedColumns)
              .map(column -> column.getKey() + " = " + Values.whole(column.getValue()))
              .collect(Collectors.joining(", "));
      boolean onOneSide =
          group.type() == GroupFinding.Type.MISSING_IN_SOURCE
              || group.type() == GroupFinding.Type.MISSING_IN_TARGET;
      flat.add(
          new Group(
              Math.min(depth, DEEPEST_INDENT),
              group.key().isEmpty() ? "whole table" : name,
              onOneSide ? Words.of(group.type()) : "",
              Measures.differing(group).stream().map(alias -> measure(group, alias)).toList()));
      flatten(group.children(), depth + 1, group.key().size(), flat);
    }
  }

  private static Measure measure(GroupFinding group, String alias) {
    String diff = group.diff().get(alias);
    return new Measure(
        Measures.name(alias),
        side(group.source(), alias),
        side(group.target(), alias),
        diff == null ? "" : diff.replaceFirst("^(?=\\d)", "+"));
  }

  private static String side(Map<String, @Nullable String> measures, String alias) {
    return measures.containsKey(alias) ? Values.whole(measures.get(alias)) : "–";
  }
}
