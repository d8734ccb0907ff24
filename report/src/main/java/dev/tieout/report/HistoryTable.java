package dev.tieout.report;

import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.RepairEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Ledger entries for people, one a line. */
public final class HistoryTable {

  private HistoryTable() {}

  public static String render(
      List<EntrySummary> entries, List<RepairEntry.Line> repairs, boolean colour) {
    List<List<Phrase>> table = new ArrayList<>();
    Deque<RepairEntry.Line> later = new ArrayDeque<>(repairs);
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
      while (!later.isEmpty() && later.getFirst().sequence() > entry.sequence()) {
        table.add(row(later.pop()));
      }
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
    later.forEach(repair -> table.add(row(repair)));
    Page page = new Page(colour);
    page.table("", table, Set.of());
    return page.toString();
  }

  private static List<Phrase> row(RepairEntry.Line repair) {
    RepairEntry.Table table = repair.table();
    return List.of(
        Phrase.plain(Words.minute(repair.startedAt())),
        Phrase.plain(repair.runId()),
        Phrase.plain(repair.suite()),
        Phrase.strong(table.reconciliation()),
        Phrase.strong("repaired"),
        Phrase.plain(RepairTable.inWords(table.counts()) + ", by " + repair.submittedBy()),
        Phrase.plain(RepairEntry.KIND),
        Phrase.faint(Words.of(table.source()) + " -> " + Words.of(table.target())));
  }
}
