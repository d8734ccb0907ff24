package dev.tieout.report.nights;

import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Standing.Night;
import java.time.LocalDate;
import java.util.List;

/**
 * The tables that were checked in a period, or should have been, night by night.
 *
 * @param suites every suite that has such a table, whichever was asked for
 */
public record Nights(LocalDate since, LocalDate until, List<String> suites, List<Table> tables) {

  /**
   * One reconciliation of one suite.
   *
   * @param standing at the end of the period
   * @param open its mismatches and failures that are open then, worst first
   * @param nights those that had a run, oldest first
   */
  public record Table(
      String suite, String name, Outcome standing, List<Night> open, List<Night> nights) {}
}
