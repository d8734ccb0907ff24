package dev.tieout.report;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.ColumnDifference;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The columns that differ most, and some of the differing rows. */
record RowSamples(Page page, ReconciliationReport report, Depth depth) {
  private static final int COLUMNS = 5;
  private static final int ROWS = 10;
  private static final int ROWS_IN_GIST = 3;
  private static final int ROWS_OF_EACH_KIND = 2;
  private static final int KEY_COLUMNS = 6;
  private static final int CHANGES = 4;
  private static final int REASON_WIDTH = 60;
  private static final int BAR = 20;

  void rows() {
    List<RowFinding> all = report.rows().sample();
    if (!all.isEmpty()) {
      rows(depth == Depth.EVERYTHING ? all : sample(all));
    }
  }

  /** A lone column is named by the rows, and an explained one by its explanation. */
  void columns() {
    List<ColumnDifference> all =
        report.rows().columnDifferences().stream()
            .filter(
                column ->
                    depth == Depth.EVERYTHING
                        || report.rows().explanations().stream()
                            .noneMatch(
                                each ->
                                    each.kind() == RowFinding.Kind.MODIFIED
                                        && each.column().equals(column.column())
                                        && each.rows() == column.rows()))
            .toList();
    if (all.isEmpty()
        || (depth == Depth.GIST && all.size() == 1 && !report.rows().sample().isEmpty())) {
      return;
    }
    List<ColumnDifference> shown = depth.first(all, COLUMNS);
    List<List<Phrase>> table = new ArrayList<>(List.of(Page.headings("column", "rows")));
    for (ColumnDifference column : shown) {
      int bar = (int) Math.max(1, BAR * column.rows() / Math.max(BAR, all.get(0).rows()));
      table.add(
          List.of(
              Phrase.plain(column.column()),
              Phrase.plain(Words.number(column.rows())),
              Phrase.faint(all.size() > 1 ? "■".repeat(bar) : "")));
    }
    page.gap();
    page.table("  ", table, Set.of(1));
    more(all.size() - shown.size(), "more column");
  }

  private void rows(List<RowFinding> shown) {
    List<String> allKeys = List.copyOf(shown.get(0).key().keySet());
    List<String> keys = depth.first(allKeys, KEY_COLUMNS);
    List<Phrase> headings = new ArrayList<>(keys.stream().map(Phrase::faint).toList());
    headings.addAll(
        Page.headings(
            keys.size() < allKeys.size() ? "…" : "", "difference", changesHeading(shown)));
    List<List<Phrase>> table = new ArrayList<>(List.of(headings));
    for (RowFinding row : shown) {
      List<Phrase> cells = new ArrayList<>();
      keys.forEach(column -> cells.add(Phrase.strong(Values.show(row.key().get(column)))));
      cells.add(Phrase.EMPTY);
      cells.add(Phrase.plain(kind(row)));
      List<String> changes = changes(row);
      cells.add(Phrase.plain(changes.get(0)));
      table.add(withReason(cells, row.accepted()));
      for (String change : changes.subList(1, changes.size())) {
        List<Phrase> further = new ArrayList<>(cells.stream().map(cell -> Phrase.EMPTY).toList());
        further.set(further.size() - 1, Phrase.plain(change));
        table.add(further);
      }
    }
    page.gap();
    page.table("  ", table, Set.of());
    Summary summary = report.rows().summary();
    if (summary != null && depth != Depth.GIST) {
      long listed = shown.stream().mapToLong(RowFinding::count).sum();
      more(summary.differences() + summary.accepted() - listed, "more row");
    }
  }

  private static List<Phrase> withReason(List<Phrase> cells, @Nullable String reason) {
    List<Phrase> all = new ArrayList<>(cells);
    if (reason != null) {
      all.add(new Phrase("accepted: " + Values.brief(reason, REASON_WIDTH), Phrase.Tone.CAUTION));
    }
    return all;
  }

  /** The first rows, making room for a few of each kind. Accepted rows take what room is left. */
  private List<RowFinding> sample(List<RowFinding> all) {
    boolean gist = depth == Depth.GIST;
    List<RowFinding> rows =
        all.stream().sorted(Comparator.comparing(row -> row.accepted() != null)).toList();
    Set<Integer> chosen = new TreeSet<>();
    Map<RowFinding.Kind, Integer> seen = new EnumMap<>(RowFinding.Kind.class);
    for (int index = 0; index < rows.size(); index++) {
      if (seen.merge(rows.get(index).kind(), 1, Integer::sum) <= (gist ? 1 : ROWS_OF_EACH_KIND)) {
        chosen.add(index);
      }
    }
    for (int index = 0;
        index < rows.size() && chosen.size() < (gist ? ROWS_IN_GIST : ROWS);
        index++) {
      chosen.add(index);
    }
    return chosen.stream().map(rows::get).toList();
  }

  private static String changesHeading(List<RowFinding> rows) {
    if (rows.stream().anyMatch(row -> row.values() != null)) {
      return "source → target";
    }
    return rows.stream().anyMatch(row -> row.columns() != null) ? "columns" : "";
  }

  private static String kind(RowFinding row) {
    String kind = Words.of(row.kind());
    return row.count() == 1 ? kind : kind + " ×" + Words.number(row.count());
  }

  /** At least one line. */
  private List<String> changes(RowFinding row) {
    List<String> columns = row.columns() == null ? List.of() : row.columns();
    Map<String, RowFinding.Values> values = row.values();
    if (values == null || values.isEmpty()) {
      List<String> shown = depth.first(columns, 2 * CHANGES);
      int left = columns.size() - shown.size();
      return List.of(String.join(", ", shown) + (left > 0 ? " and " + left + " more" : ""));
    }
    List<String> lines = new ArrayList<>();
    for (var column : depth.first(List.copyOf(values.entrySet()), CHANGES)) {
      RowFinding.Values both = column.getValue();
      lines.add(column.getKey() + ": " + Values.change(both.source(), both.target()));
    }
    if (lines.size() < values.size()) {
      lines.add("and " + Words.count(values.size() - lines.size(), "more column"));
    }
    return lines;
  }

  private void more(long left, String noun) {
    if (left > 0) {
      page.line(Phrase.faint("  and " + Words.count(left, noun)));
    }
  }
}
