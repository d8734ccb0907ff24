package dev.tieout.core.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One side's sorted leftovers, of which those under the current key can be seen ahead. */
final class Lookahead {
  private static final int MAX_ROWS = 256;

  private final RowSorter.Cursor cursor;
  private final Deque<Row> ahead = new ArrayDeque<>();

  Lookahead(RowSorter.Cursor cursor) {
    this.cursor = cursor;
  }

  /** The first row that still has copies to pair. */
  @Nullable Row first() {
    while (!ahead.isEmpty() && ahead.element().surplus == 0) {
      ahead.remove();
    }
    return ahead.isEmpty() && !readOne() ? null : ahead.element();
  }

  /** The first rows that share the first one's key and still have copies to pair. */
  List<Row> underFirstKey(RowOrder order) {
    Row first = requireNonNull(first());
    boolean more = true;
    while (more && ahead.size() < MAX_ROWS && order.compareKeys(first, ahead.getLast()) == 0) {
      more = readOne();
    }
    return ahead.stream()
        .filter(row -> row.surplus != 0 && order.compareKeys(first, row) == 0)
        .toList();
  }

  /** Whether the first row is not alone under its key. Call when there is one. */
  boolean repeatsKey(RowOrder order) {
    if (ahead.size() == 1 && !readOne()) {
      return false;
    }
    Iterator<Row> rows = ahead.iterator();
    return order.compareKeys(rows.next(), rows.next()) == 0;
  }

  /** Hands over every row under the first one's key. */
  void takeKey(RowOrder order, Consumer<Row> taken) {
    Row first = requireNonNull(first());
    for (Row row = first; row != null && order.compareKeys(first, row) == 0; row = first()) {
      taken.accept(ahead.remove());
    }
  }

  private boolean readOne() {
    Row row = cursor.next();
    return row != null && ahead.add(row);
  }
}
