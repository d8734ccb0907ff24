package dev.tieout.report;

import dev.tieout.core.ledger.EntrySummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Ledger entries for people, one a line. */
public final class HistoryTable {

  private HistoryTable() {}

  public static String render(List<EntrySummary> entries, boolean colour) {
    List<List<Span>> table = new ArrayList<>();
    table.add(Page.headings("started (UTC)", "run", "suite", "reconciliation", "status", "found"));
    for (EntrySummary entry : entries) {
      table.add(
          List.of(
              Span.plain(Words.minute(entry.startedAt())),
              Span.plain(entry.runId()),
              Span.plain(entry.suite()),
              Span.strong(entry.reconciliation()),
              Span.of(entry.status()),
              Span.plain(Headline.of(entry))));
    }
    Page page = new Page(colour);
    page.table("", table, Set.of());
    return page.toString();
  }
}
