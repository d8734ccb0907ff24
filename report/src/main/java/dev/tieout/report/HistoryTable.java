package dev.tieout.report;

import dev.tieout.core.ledger.EntrySummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Ledger entries for people, one a line. */
public final class HistoryTable {

  private HistoryTable() {}

  public static String render(List<EntrySummary> entries, boolean colour) {
    List<List<Phrase>> table = new ArrayList<>();
    table.add(
        Page.headings(
            "started (UTC)",
            "run",
            "suite",
            "reconciliation",
            "status",
            "found",
            "mode",
            "compared"));
    for (EntrySummary entry : entries) {
      table.add(
          List.of(
              Phrase.plain(Words.minute(entry.startedAt())),
              Phrase.plain(entry.runId()),
              Phrase.plain(entry.suite()),
              Phrase.strong(
                  entry.reconciliation()
                      + (entry.parent() == null ? "" : " (" + entry.parent().words() + ")")),
              Phrase.of(entry.status()),
              Phrase.plain(Headline.of(entry)),
              Phrase.plain(entry.mode()),
              Phrase.faint(Words.of(entry.source()) + " -> " + Words.of(entry.target()))));
    }
    Page page = new Page(colour);
    page.table("", table, Set.of());
    return page.toString();
  }
}
