package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key whose rows differ, on its way to being read again. It reaches no report or ledger.
 *
 * @param key compared text, in key order; under {@code count_only}, only a digest of it
 * @param rows how many differed at the first read, leaving out accepted ones
 * @param unrest null unless the source has changed between all the reads so far
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Suspect(List<@Nullable String> key, long rows, @Nullable Unrest unrest) {

  /**
   * What the reads of a changing row have shown.
   *
   * @param source the hash of the source row at the last read
   * @param target the same of the target row
   * @param targetMoved whether that has changed between any two reads
   * @param faults hashes of what was wrong in the same way at every read
   */
  public record Unrest(long source, long target, boolean targetMoved, List<Integer> faults) {}
}
