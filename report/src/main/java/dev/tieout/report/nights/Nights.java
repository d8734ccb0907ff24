package dev.tieout.report.nights;

import dev.tieout.core.verdict.Coverage;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables that were checked in a period, night by night.
 *
 * @param suites every suite that ran in the period, whichever was asked for
 */
public record Nights(LocalDate since, LocalDate until, List<String> suites, List<Table> tables) {

  /** One reconciliation of one suite, and those of its nights that had a run, oldest first. */
  public record Table(String suite, String name, List<Night> nights) {}

  /**
   * One table's night.
   *
   * @param runId the night's last run
   * @param differences the differing rows that this run located
   * @param coverage of that run, if its entry says
   */
  public record Night(
      LocalDate night,
      Outcome outcome,
      String runId,
      @Nullable Long differences,
      Coverage.@Nullable Extent coverage) {}
}
