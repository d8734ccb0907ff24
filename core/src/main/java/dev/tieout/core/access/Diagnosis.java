package dev.tieout.core.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a live server does with tieout's checksum SQL.
 *
 * @param hashes those that there is SQL for; with none, every row is streamed
 */
public record Diagnosis(String engine, String address, List<HashTrial> hashes, List<Trial> trials) {

  /** Whether the server computed the hash of known values rightly. */
  public record HashTrial(Checksum.Hash hash, boolean works) {}

  /**
   * One type, or one column of a table.
   *
   * @param serverType null where the server made no value of it
   * @param fault what went wrong with its checksum
   */
  public record Trial(
      String subject, @Nullable String serverType, Route route, @Nullable String fault) {}

  /** How a run compares a table that has such a column. */
  public enum Route {
    PUSHED_DOWN,
    /** The server writes no text for some values, so their rows are fetched. */
    PARTLY_PUSHED_DOWN,
    STREAMED,
    /** The checksum's query ends in an error on this column, and so does a run that needs it. */
    FAILS,
    NOT_TRIED
  }

  /** Whether all the SQL that a run would lean on worked. One hash is enough. */
  public boolean healthy() {
    return (hashes.isEmpty() || hashes.stream().anyMatch(HashTrial::works))
        && trials.stream().allMatch(trial -> trial.fault() == null);
  }
}
