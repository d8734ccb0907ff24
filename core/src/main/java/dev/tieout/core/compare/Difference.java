package dev.tieout.core.compare;

import dev.tieout.core.verdict.RowFinding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code count} rows under one key that differ in the same way.
 *
 * @param key compared text, in key order
 * @param changes the columns that differ beyond their tolerance
 * @param lostDigits the columns whose lost digits make no mismatch
 * @param sourceHash of the whole source row; 0 where there is none
 * @param targetHash the same of the target's
 */
public record Difference(
    RowFinding.Kind kind,
    List<@Nullable String> key,
    long count,
    List<Change> changes,
    List<String> lostDigits,
    long sourceHash,
    long targetHash) {

  /** Whether the rows differ only within tolerances, or by digits that they may lose. */
  public boolean slight() {
    return kind == RowFinding.Kind.MODIFIED && changes.isEmpty();
  }

  public Difference times(long rows) {
    return new Difference(kind, key, rows, changes, lostDigits, sourceHash, targetHash);
  }
}
