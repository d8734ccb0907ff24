package dev.tieout.core.tree;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.StructureFinding;
import dev.tieout.core.verdict.Suspect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the databases' replies to one task came to. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Answer {

  /** The reconciliation fails. */
  record Failed(String error) implements Answer {}

  /** The query timed out, and its segment is to be tried in parts. */
  record TooSlow() implements Answer {}

  /** An answer that counted the rows it covers. */
  sealed interface WithCounts extends Answer {
    Counts counts();
  }

  /** Both whole counts. */
  record Counted(Counts counts) implements WithCounts {}

  /**
   * One level of groups.
   *
   * @param breakDown whether a next level has groups to look into
   * @param parents their keys; null if they are hidden, or too many for a message
   * @param warnings about measures that lost digits
   * @param sql shows the rows of the first groups that differ, if any may be named
   */
  record Totalled(
      Counts counts,
      GroupLevel level,
      boolean breakDown,
      @Nullable List<List<@Nullable String>> parents,
      ReconciliationReport.@Nullable Sql sql,
      List<String> warnings)
      implements WithCounts {}

  /**
   * The buckets whose checksums could not show their rows equal.
   *
   * @param widespread too many of them for bisection to pay; none is listed then
   */
  record Digested(Counts counts, List<Bucket> suspects, boolean widespread) implements WithCounts {}

  /**
   * What one share adds to the sums of all.
   *
   * @param sketch null where Java saw no rows, or keys may not travel
   */
  record Summed(Counts counts, BucketSums sums, @Nullable BucketSums sketch)
      implements WithCounts {}

  /** One bucket of a grid. */
  record Bucket(int index, Counts counts) {}

  /** The rows that Java found different. */
  record Compared(Counts counts, RowDifferences differences) implements WithCounts {}

  /**
   * What became of some suspects.
   *
   * @param remaining those for the next attempt, which {@code settled} leaves out
   */
  record Reread(RowDifferences settled, List<Suspect> remaining) implements Answer {}

  /** What comparing the structure came to, and what it could not look at. */
  record Structured(StructureFinding.Tally tally, List<String> warnings) implements Answer {}

  /** Whether a side was shown to have no row in a range. */
  record Gap(boolean whole) implements Answer {}
}
