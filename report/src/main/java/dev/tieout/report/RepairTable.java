package dev.tieout.report;

import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.repair.RepairTally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a repair writes and leaves, for people. */
public final class RepairTable {
  private RepairTable() {}

  public static String planned(List<RepairTally> tallies) {
    Page page = new Page(false);
    counts(page, tallies, "to insert", "to update", "to delete", "to skip");
    page.line(
        Phrase.plain(
            "Nothing was changed. Run the script in the target's own client, or add --apply."));
    return page.toString();
  }

  public static String applied(List<RepairTally> tallies, String recheck, boolean colour) {
    Page page = new Page(colour);
    counts(page, tallies, "inserted", "updated", "deleted", "skipped");
    RepairEntry.Counts all = RepairEntry.Counts.sum(tallies.stream().map(RepairTally::counts));
    page.line(
        Phrase.strong(
            all.written() == 0
                ? "Nothing was changed"
                : "Repaired " + Words.count(all.written(), "row")),
        Phrase.plain(
            all.skipped() > 0
                ? "; " + Words.count(all.skipped(), "difference") + " left."
                : all.written() == 0 ? ": the run's rows agree by now." : "."));
    page.gap();
    page.line(Phrase.faint("To prove it, and put that on record:"));
    page.line(new Phrase("  " + recheck, Phrase.Tone.COMMAND));
    return page.toString();
  }

  /** Such as {@code 2 inserted, 1 deleted}. */
  public static String inWords(RepairEntry.Counts counts) {
    return Stream.of(
            Map.entry("inserted", counts.inserted()),
            Map.entry("updated", counts.updated()),
            Map.entry("deleted", counts.deleted()),
            Map.entry("skipped", counts.skipped()))
        .filter(count -> count.getValue() > 0)
        .map(count -> Words.number(count.getValue()) + " " + count.getKey())
        .reduce((one, other) -> one + ", " + other)
        .orElse("no row");
  }

  private static void counts(Page page, List<RepairTally> tallies, String... headings) {
    List<List<Phrase>> table = new ArrayList<>();
    table.add(
        Page.headings(
            "reconciliation", headings[0], headings[1], headings[2], headings[3], "target"));
    for (RepairTally tally : tallies) {
      RepairEntry.Counts counts = tally.counts();
      List<Phrase> row =
          new ArrayList<>(List.of(Phrase.strong(tally.report().reconciliation().name())));
      LongStream.of(counts.inserted(), counts.updated(), counts.deleted(), counts.skipped())
          .forEach(count -> row.add(Phrase.plain(Words.number(count))));
      row.add(Phrase.faint(Words.of(tally.report().target())));
      table.add(row);
    }
    page.table("", table, Set.of(1, 2, 3, 4));
    page.gap();
    for (RepairTally tally : tallies) {
      tally
          .skipped()
          .forEach(
              (why, rows) ->
                  page.line(
                      Phrase.plain(
                          tally.report().reconciliation().name()
                              + ": "
                              + Words.count(rows, "row")
                              + " "
                              + why.words())));
    }
    page.gap();
  }
}
