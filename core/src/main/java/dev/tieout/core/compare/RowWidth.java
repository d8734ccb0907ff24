package dev.tieout.core.compare;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import java.util.List;
import java.util.OptionalInt;

/** How large a row a task may take in. Few rows of many megabytes fit the heap at once. */
public enum RowWidth {
  /** For a task that runs beside any number of others. */
  NARROW,
  ANY;

  private static final int NARROW_ROW_BYTES = 2 << 20;
  private static final int LEAST_CELL_BYTES = 256 << 10;

  OptionalInt refusedLength(List<ColumnPair> columns) {
    long unbounded =
        columns.stream()
            .filter(pair -> pair.freeForm() || pair.either(ColumnType.Kind.BINARY))
            .count();
    return this == ANY || unbounded == 0
        ? OptionalInt.empty()
        : OptionalInt.of(Math.max(LEAST_CELL_BYTES, NARROW_ROW_BYTES / (int) unbounded));
  }
}
