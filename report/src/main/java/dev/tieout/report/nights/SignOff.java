package dev.tieout.report.nights;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Period;
import dev.tieout.core.standing.Standing;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.StructureFinding;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a ledger proves of one suite or one table over a period. Only entries that verified are
 * counted.
 *
 * @param suite null in a report on a table in every suite
 * @param table null in a report on a whole suite
 * @param notedHead the earlier head that the chain was checked against
 * @param incompleteRuns those with a verdict for only some of their reconciliations
 * @param checkedOnlyEarlier reconciliations with entries before the period and none in it
 * @param mismatchedInLaterDrill reconciliations whose last run passed, and a drill after it did not
 */
public record SignOff(
    @Nullable String suite,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String table,
    LocalDate since,
    LocalDate until,
    Instant writtenAt,
    Verification chain,
    @Nullable String notedHead,
    long runs,
    long incompleteRuns,
    long drillsLeftOut,
    List<String> submitters,
    List<String> versions,
    List<Table> tables,
    List<String> checkedOnlyEarlier,
    List<String> mismatchedInLaterDrill,
    @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<RepairEntry.Line> repairs) {

  public String title() {
    return table == null ? String.valueOf(suite) : suite == null ? table : table + " in " + suite;
  }

  /**
   * One reconciliation.
   *
   * @param standing at the end of the period
   * @param open the mismatches and failures that are open then, worst first
   * @param latest null, like {@code scope}, if no run included it
   * @param nights every night of the period, but for today if that has had no run yet
   * @param moves bounds in its SQL that moved forward run after run, as a window does
   */
  public record Table(
      String suite,
      String name,
      Outcome standing,
      List<Standing.Night> open,
      List<Redefinition> redefinitions,
      List<Stretch> nights,
      @Nullable Latest latest,
      @Nullable Scope scope,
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

  /** A run of the edited suite, and the run whose mismatch or failure it ended unmended. */
  public record Redefinition(Instant at, String change, String runId, Instant runStartedAt) {}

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
      Coverage.@Nullable Extent coverage,
      @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
          List<StructureFinding> structure) {}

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
