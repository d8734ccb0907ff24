package dev.tieout.report.nights;

import dev.tieout.core.ledger.Verification;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a ledger proves of one suite over a period. Only entries that verified are counted.
 *
 * @param notedHead the earlier head that the chain was checked against
 * @param incompleteRuns those with a verdict for only some of their reconciliations
 * @param checkedOnlyEarlier reconciliations with entries before the period and none in it
 * @param mismatchedInLaterDrill reconciliations whose last run passed, and a drill after it did not
 */
public record SignOff(
    String suite,
    LocalDate since,
    LocalDate until,
    Instant writtenAt,
    Verification chain,
    @Nullable String notedHead,
    long runs,
    long incompleteRuns,
    List<String> submitters,
    List<String> versions,
    List<Table> tables,
    List<String> checkedOnlyEarlier,
    List<String> mismatchedInLaterDrill) {

  /**
   * One reconciliation.
   *
   * @param nights every night of the period, but for today if that has had no run yet
   * @param moves bounds in its SQL that moved forward run after run, as a window does
   */
  public record Table(
      String name,
      List<Stretch> nights,
      Latest latest,
      Scope scope,
      List<Change> changes,
      List<Change> moves,
      List<Warning> warnings) {

    public long count(Outcome outcome) {
      return nights.stream()
          .filter(stretch -> stretch.outcome() == outcome)
          .mapToLong(Stretch::length)
          .sum();
    }
  }

  /** Nights in a row with one outcome. */
  public record Stretch(Outcome outcome, LocalDate from, LocalDate to) {
    public long length() {
      return Period.nights(from, to);
    }
  }

  /** The last verdict in the period, and the number of its entry. */
  public record Latest(
      String runId,
      long entry,
      Instant startedAt,
      Status status,
      String found,
      Coverage.@Nullable Extent coverage) {}

  /** What the last run compared, what it did not, and which differences it let pass. */
  public record Scope(
      boolean comparesValues, List<Fact> compared, List<Fact> leftOut, List<Fact> accepted) {}

  /** A setting or a finding, by name. */
  public record Fact(String name, String value) {}

  /** A setting that changed, {@code times} times in a row between two runs' starts. */
  public record Change(
      String setting, Instant first, Instant last, int times, String before, String after) {}

  /** The last wording of a warning that several runs gave with other numbers in it. */
  public record Warning(String text, int runs, LocalDate lastNight) {}
}
