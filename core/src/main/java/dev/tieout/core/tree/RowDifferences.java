package dev.tieout.core.tree;

import dev.tieout.core.access.Lookup;
import dev.tieout.core.explain.ColumnClues;
import dev.tieout.core.explain.KeyRange;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What comparing some rows found. Accepted rows are only in the summary and the entries.
 *
 * @param byColumn modified rows by differing column
 * @param lostDigits by column, the rows that agree in it only at a default precision
 * @param lacking where the rows lie that each side lacks; empty where keys are hidden
 * @param usedEntries the places in the suite's {@code accept} of the entries that accepted a row
 * @param firstKeys null where no row differs, or keys are hidden
 * @param suspects how many keys were noted for {@code confirm}
 * @param duplicateKeys whether a differing row shares its key with another row of its side
 */
public record RowDifferences(
    Summary summary,
    Map<String, ColumnClues> byColumn,
    Map<String, Long> lostDigits,
    Map<Side, KeyRange> lacking,
    List<Integer> usedEntries,
    @Nullable FirstKeys firstKeys,
    long suspects,
    boolean duplicateKeys) {

  /** As many keys as a query for people can hold and still be read. */
  public static final int KEYS_SHOWN = 20;

  /** The first differing keys, and how each side's database would show their rows. */
  public record FirstKeys(List<Map<String, @Nullable String>> keys, Both<Lookup> lookups) {}
}
