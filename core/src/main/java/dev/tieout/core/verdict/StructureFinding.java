package dev.tieout.core.verdict;

import dev.tieout.core.suite.Structure;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the target's structure lacks, or has besides.
 *
 * @param table by its source name, as are the columns, where there is one
 * @param source the source's definition, as text; null if it has none
 */
public record StructureFinding(
    Structure.Kind kind,
    String table,
    List<String> columns,
    @Nullable String source,
    @Nullable String target) {
  public static final String LAYER = "structure";

  public static final Comparator<StructureFinding> WORST_FIRST =
      Comparator.comparing(StructureFinding::kind)
          .thenComparing(StructureFinding::table)
          .thenComparing(StructureFinding::toString);

  /** How many tables both sides have, and how many findings are and are not faults. */
  public record Tally(int tables, int faults, int extras) {}
}
