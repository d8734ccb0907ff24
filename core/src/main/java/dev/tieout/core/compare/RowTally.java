package dev.tieout.core.compare;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.failure.Cancellation;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cancels equal rows of the two sides against each other. Rows that wait for their twin stay in
 * memory while the budget allows; past it they go to disk, and are tallied later in parts.
 */
final class RowTally implements AutoCloseable {
  private static final long TRIAL_BYTES = 16 << 20;

  private final MemoryBudget budget;
  private final MemoryBudget.Share memory;
  private final int keyCount;
  private final Consumer<Row> cancelled;
  private final int depth;
  private @Nullable SpilledRows spilled;
  private Map<Row, Row> waiting = new HashMap<>();
  private long bytes;
  private long cancellations;
  private boolean bypassing;

  RowTally(MemoryBudget budget, int keyCount, Consumer<Row> cancelled) {
    this(budget, keyCount, cancelled, 0);
  }

  private RowTally(MemoryBudget budget, int keyCount, Consumer<Row> cancelled, int depth) {
    this.budget = budget;
    this.memory = budget.share();
    this.keyCount = keyCount;
    this.cancelled = cancelled;
    this.depth = depth;
  }

  /** Whether every row now goes straight to disk. */
  boolean isBypassed() {
    return bypassing;
  }

  /** Whether an equal row of the other side is waiting in memory. */
  boolean awaits(Row row) {
    Row twin = waiting.get(row);
    return twin != null && (twin.surplus ^ row.surplus) < 0;
  }

  void addRest(RowBatch batch) {
    for (; batch.hasRow(); batch.advance()) {
      if (bypassing) {
        batch.writeTo(requireNonNull(spilled));
      } else {
        add(batch.row());
      }
    }
  }

  /** Returns whether the row cancelled at once. */
  boolean add(Row row) {
    if (bypassing) {
      requireNonNull(spilled).write(row);
      return false;
    }
    Row twin = waiting.putIfAbsent(row, row);
    if (twin == null) {
      bytes += row.footprint();
      // Sides in unrelated orders hardly ever meet in memory, so stop trying.
      boolean futile = bytes > TRIAL_BYTES && depth == 0 && cancellations < waiting.size();
      if ((futile || !memory.allows(bytes)) && depth < SpilledRows.MAX_DEPTH) {
        bypassing = cancellations < waiting.size();
        spill();
      }
      return false;
    }
    boolean cancels = (twin.surplus ^ row.surplus) < 0;
    if (cancels) {
      cancellations++;
      cancelled.accept(row);
    }
    twin.surplus += row.surplus;
    if (twin.surplus == 0) {
      waiting.remove(twin);
      bytes -= twin.footprint();
    }
    return cancels;
  }

  /** Hands over each distinct row that one side has more often than the other. */
  void drain(Cancellation cancellation, Consumer<Row> leftovers) {
    if (spilled == null) {
      waiting.values().forEach(leftovers);
      forget();
      return;
    }
    SpilledRows rows = spill();
    for (int partition = 0; partition < SpilledRows.PARTITIONS; partition++) {
      cancellation.check();
      try (RowTally part = new RowTally(budget, keyCount, cancelled, depth + 1)) {
        rows.readUnbalanced(partition, part::add);
        part.drain(cancellation, leftovers);
      }
    }
  }

  @Override
  public void close() {
    memory.close();
    if (spilled != null) {
      spilled.close();
    }
  }

  private SpilledRows spill() {
    if (spilled == null) {
      spilled = new SpilledRows(keyCount, depth);
    }
    waiting.values().forEach(spilled::write);
    forget();
    return spilled;
  }

  private void forget() {
    waiting = new HashMap<>();
    bytes = 0;
    cancellations = 0;
    memory.close();
  }
}
