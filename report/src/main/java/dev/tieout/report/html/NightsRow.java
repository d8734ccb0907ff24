package dev.tieout.report.html;

import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Standing.Night;
import dev.tieout.report.Words;
import dev.tieout.report.nights.Nights;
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

  /** What the standing rests on: the worst open trouble, else the latest night, if there is one. */
  public @Nullable Night shown() {
    return !table.open().isEmpty()
        ? table.open().get(0)
        : table.nights().isEmpty() ? null : table.nights().get(table.nights().size() - 1);
  }

  public Outcome state() {
    return table.standing();
  }

  public long differences() {
    Night shown = shown();
    return shown == null || shown.differences() == null || !state().isBroken()
        ? 0
        : shown.differences();
  }

  /** The night of the open trouble, where that is not the latest with a run. */
  public @Nullable LocalDate openSince() {
    Night shown = shown();
    return shown == null
            || table.open().isEmpty()
            || (!table.nights().isEmpty()
                && !shown.night().isBefore(table.nights().get(table.nights().size() - 1).night()))
        ? null
        : shown.night();
  }

  /** Whether it broke on its latest night. */
  public boolean isNew() {
    int nights = table.nights().size();
    return state().isBroken() && nights > 1 && !table.nights().get(nights - 2).outcome().isBroken();
  }

  public Link link() {
    Night shown = shown();
    return shown == null ? history() : link(shown);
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
    // The run that redefined a table may no longer have it.
    return night.outcome() == Outcome.REDEFINED && night.coverage() == null
        ? history()
        : Link.toRun(night.runId()).with("reconciliation", table.name());
  }
}
