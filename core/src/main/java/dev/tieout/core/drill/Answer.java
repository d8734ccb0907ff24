package dev.tieout.core.drill;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tieout.core.compare.RowDifferences;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.verdict.GroupLevel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the databases' replies to one task came to. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Answer.Failed.class, name = "failed"),
  @JsonSubTypes.Type(value = Answer.TooSlow.class, name = "too_slow"),
  @JsonSubTypes.Type(value = Answer.Counted.class, name = "counted"),
  @JsonSubTypes.Type(value = Answer.Totalled.class, name = "totalled"),
  @JsonSubTypes.Type(value = Answer.Digested.class, name = "digested"),
  @JsonSubTypes.Type(value = Answer.Compared.class, name = "compared")
})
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
   * @param parents their keys; null if they are too many for a message
   */
  record Totalled(
      Counts counts,
      GroupLevel level,
      boolean breakDown,
      @Nullable List<List<@Nullable String>> parents)
      implements WithCounts {}

  /**
   * The buckets whose checksums could not show their rows equal.
   *
   * @param widespread too many of them for bisection to pay; none is listed then
   */
  record Digested(Counts counts, List<Bucket> suspects, boolean widespread) implements WithCounts {}

  /** One bucket of a grid. */
  record Bucket(int index, Counts counts) {}

  /** The rows that Java found different. */
  record Compared(Counts counts, RowDifferences differences) implements WithCounts {}
}
