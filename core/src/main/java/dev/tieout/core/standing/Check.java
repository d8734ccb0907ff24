package dev.tieout.core.standing;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.ledger.Entry;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.suite.edition.Wording;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a table's {@link Standing} needs of one ledger entry.
 *
 * @param status {@code SKIPPED} for one that is about other tables, and counts only as an edit
 * @param file the suite's file; null in an entry that does not say
 * @param differences the differing rows that it located
 */
public record Check(
    long entry,
    String runId,
    Instant startedAt,
    Status status,
    Kind kind,
    @Nullable String file,
    @Nullable Wording wording,
    Reach reach,
    @Nullable Long differences,
    Coverage.@Nullable Extent coverage) {

  /** By the run's start, since a long run can end after a later one, with older data. */
  public static final Comparator<Check> IN_ORDER =
      Comparator.comparing(Check::startedAt).thenComparingLong(Check::entry);

  /** What ran. A drill is no check. */
  public enum Kind {
    SUITE,
    RECHECK,
    DRAFT,
    /** The suite itself, which no longer names the table. */
    SUITE_WITHOUT_IT
  }

  public static Check of(long sequence, Entry entry) {
    return of(sequence, entry, Settings.of(entry.definition()));
  }

  /** For a caller that has the entry's {@code settings} already. */
  public static Check of(long sequence, Entry entry, Settings settings) {
    ReconciliationReport report = entry.report();
    Edition.Stamp stamp = entry.edition();
    Summary summary = report.rows().summary();
    Coverage coverage = report.terms().coverage();
    Kind kind =
        entry.parent() != null
            ? Kind.RECHECK
            : stamp != null && stamp.draft() ? Kind.DRAFT : Kind.SUITE;
    return new Check(
        sequence,
        entry.runId(),
        timeOf(entry),
        report.status(),
        kind,
        stamp == null ? null : requireNonNullElse(stamp.file(), ""),
        stamp == null ? null : stamp.wording(),
        Reach.of(settings, report),
        report.status() == Status.MISMATCHED && summary != null ? summary.differences() : null,
        coverage == null ? null : coverage.extent());
  }

  /** A resumed pass clears nothing that was found after its oldest rows were read. */
  private static Instant timeOf(Entry entry) {
    ReconciliationReport.Resumed resumed = entry.report().terms().resumed();
    return resumed == null || entry.report().status() == Status.MISMATCHED
        ? entry.startedAt()
        : resumed.oldestReadAt();
  }

  /** This run of the suite, as a table that the suite has dropped meets it. */
  public Check withoutTheTable() {
    return new Check(
        entry,
        runId,
        startedAt,
        Status.SKIPPED,
        Kind.SUITE_WITHOUT_IT,
        file,
        null,
        reach,
        null,
        null);
  }

  /** This verdict, as the table that its reconciliation used to compare meets it. */
  public Check elsewhere() {
    return new Check(
        entry, runId, startedAt, Status.SKIPPED, kind, file, wording, reach, null, null);
  }

  /** The same, sharing an equal reach with other checks. */
  public Check sharing(Map<Reach, Reach> known) {
    return new Check(
        entry,
        runId,
        startedAt,
        status,
        kind,
        file,
        wording,
        known.computeIfAbsent(reach, same -> same),
        differences,
        coverage);
  }

  public boolean hasVerdict() {
    return status.isSettled();
  }

  /** Whether the suite's next run is held against this one, to see what was edited. */
  public boolean showsTheSuite() {
    return kind == Kind.SUITE && hasVerdict();
  }

  public boolean isTrouble() {
    return status == Status.MISMATCHED || status == Status.FAILED;
  }
}
