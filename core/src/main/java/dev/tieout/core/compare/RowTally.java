package dev.tieout.core.compare;

import dev.tieout.core.failure.Cancellation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Cancels equal rows of the two sides against each other. Rows that wait for their twin stay in
 * memory while the budget allows; past it they go to files by hash, and each file is tallied later.
 */
final class RowTally implements AutoCloseable {
  private static final int PARTITION_BITS = 8;
  private static final int PARTITIONS = 1 << PARTITION_BITS;
  private static final int MAX_DEPTH = Long.SIZE / PARTITION_BITS;

  private final MemoryBudget budget;
  private final MemoryBudget.Share memory;
  private final Consumer<Row> cancelled;
  private final int depth;
  private final List<SpillFile> partitions = new ArrayList<>();
  private Map<Row, Row> waiting = new HashMap<>();
  private long bytes;
  private long cancellations;
  private boolean bypassing;

  /** The source's hashes less the target's, of the rows in the files: two halves of 128 bits. */
  private final long[] balance = new long[2];

  RowTally(MemoryBudget budget, Consumer<Row> cancelled) {
    this(budget, cancelled, 0);
  }

  private RowTally(MemoryBudget budget, Consumer<Row> cancelled, int depth) {
    this.budget = budget;
    this.memory = budget.share();
    this.cancelled = cancelled;
    this.depth = depth;
  }

  /** Whether an equal row of the other side is waiting in memory. */
  boolean awaits(Row row) {
    Row twin = waiting.get(row);
    return twin != null && (twin.surplus ^ row.surplus) < 0;
  }

  /** Returns whether the row cancelled at once. */
  boolean add(Row row) {
    if (bypassing) {
      write(row);
      return false;
    }
    Row twin = waiting.putIfAbsent(row, row);
    if (twin == null) {
      bytes += row.footprint();
      if (!memory.allows(bytes) && depth < MAX_DEPTH) {
        // Sides in unrelated orders hardly ever meet in memory, so stop trying.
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
    if (partitions.isEmpty()) {
      waiting.values().forEach(leftovers);
      forget();
      return;
    }
    spill();
    if (depth == 0 && balance[0] == 0 && balance[1] == 0) {
      return; // the same rows in another order, as surely as any database's checksum could say
    }
    for (SpillFile partition : partitions) {
      cancellation.check();
      partition.rewind();
      try (partition;
          RowTally part = new RowTally(budget, cancelled, depth + 1)) {
        for (Row row = partition.readRow(); row != null; row = partition.readRow()) {
          part.add(row);
        }
        part.drain(cancellation, leftovers);
      }
    }
  }

  @Override
  public void close() {
    memory.close();
    partitions.forEach(SpillFile::close);
  }

  private void spill() {
    while (partitions.size() < PARTITIONS) {
      partitions.add(new SpillFile());
    }
    waiting.values().forEach(this::write);
    forget();
  }

  private void write(Row row) {
    if (depth == 0) {
      long[] hash = MurmurHash3.hash128x64(row.bytes);
      balance[0] += row.surplus * hash[0];
      balance[1] += row.surplus * hash[1];
    }
    partitions.get((int) (row.hash >>> (depth * PARTITION_BITS)) & (PARTITIONS - 1)).write(row);
  }

  private void forget() {
    waiting = new HashMap<>();
    bytes = 0;
    cancellations = 0;
    memory.close();
  }
}
