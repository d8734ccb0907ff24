package dev.tieout.report.html;

import dev.tieout.report.Words;
import dev.tieout.report.nights.Nights;
import dev.tieout.report.nights.Nights.Night;
import dev.tieout.report.nights.Outcome;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One table's line in the grid of nights. */
record NightsRow(Nights.Table table, LocalDate since, LocalDate until) {

  /** A night without a run has no link. */
  record Cell(String outcome, String hint, @Nullable Link link) {}

  public Night latest() {
    return table.nights().get(table.nights().size() - 1);
  }

  /** The last night may still be to come, but a verdict from before the previous one is stale. */
  public Outcome state() {
    return latest().night().isBefore(until.minusDays(1)) ? Outcome.MISSED : latest().outcome();
  }

  /** Whether it broke on its latest night. */
  public boolean isNew() {
    int nights = table.nights().size();
    return state().isBroken() && nights > 1 && !table.nights().get(nights - 2).outcome().isBroken();
  }

  public Link link() {
    return link(latest());
  }

  public Link history() {
    return new Link("/ledger").with("suite", table.suite()).with("reconciliation", table.name());
  }

  public List<Cell> cells() {
    Map<LocalDate, Night> byDay =
        table.nights().stream().collect(Collectors.toMap(Night::night, Function.identity()));
    return since.datesUntil(until.plusDays(1)).map(day -> cell(day, byDay.get(day))).toList();
  }

  private Cell cell(LocalDate day, @Nullable Night night) {
    if (night == null) {
      return new Cell(Outcome.MISSED.label(), day + ": no run", null);
    }
    Long rows = night.differences();
    String found = rows == null || rows == 0 ? "" : ", " + Words.count(rows, "row");
    String covered =
        night.coverage() == null || night.coverage().whole()
            ? ""
            : "; " + Words.of(night.coverage());
    return new Cell(
        night.outcome().label(),
        day + ": " + Words.of(night.outcome()) + found + covered,
        link(night));
  }

  private Link link(Night night) {
    return Link.toRun(night.runId()).with("reconciliation", table.name());
  }
}
