package dev.tieout.core.compare;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Settles the keys that only one side gave, where the two databases may sort them into different
 * shares. A key belongs to the share that has its source rows: that task fetches the target's from
 * elsewhere, and the task that met those lets them go.
 */
final class Strays {
  private static final int ROWS_AT_ONCE = 1000;

  private final RowLayout layout;
  private final RowWidth width;
  private final RowOrder order;
  private final RowComparison.Elsewhere elsewhere;
  private final Consumer<Row> settled;
  private final RowTally guests;
  private final Both<Alone> alone = Both.from(Alone::new);

  /**
   * {@code guests} gets the source's rows that were alone, and the target's that were found for
   * them.
   */
  Strays(
      RowLayout layout,
      RowWidth width,
      RowComparison.Elsewhere elsewhere,
      Consumer<Row> settled,
      RowTally guests) {
    this.width = width;
    this.layout = layout;
    this.order = new RowOrder(layout);
    this.elsewhere = elsewhere;
    this.settled = settled;
    this.guests = guests;
  }

  void sort(Surplus surplus) {
    RowSorter.Cursor sources = surplus.sorted(Side.SOURCE);
    RowSorter.Cursor targets = surplus.sorted(Side.TARGET);
    Row source = sources.next();
    Row target = targets.next();
    while (source != null || target != null) {
      int first = source == null ? 1 : target == null ? -1 : order.compareKeys(source, target);
      if (first < 0) {
        alone.source().add(requireNonNull(source));
        source = sources.next();
      } else if (first > 0) {
        alone.target().add(requireNonNull(target));
        target = targets.next();
      } else {
        source = settleKey(requireNonNull(source), sources);
        target = settleKey(requireNonNull(target), targets);
      }
    }
    alone.source().lookUp();
    alone.target().lookUp();
  }

  /** Returns the first row of the next key. */
  private @Nullable Row settleKey(Row first, RowSorter.Cursor rest) {
    Row row = first;
    for (; row != null && order.compareKeys(first, row) == 0; row = rest.next()) {
      settled.accept(row);
    }
    return row;
  }

  private List<@Nullable String> key(Row row) {
    return ComparedText.of(row, layout.keys());
  }

  /** One side's rows whose key the other did not give. */
  private final class Alone {
    private final Side side;
    private final List<Row> rows = new ArrayList<>();

    /** A key's rows may fill several batches, and it is looked up once. */
    private List<@Nullable String> lastKey = List.of();

    private boolean lastKeyFound;

    Alone(Side side) {
      this.side = side;
    }

    void add(Row row) {
      rows.add(row);
      if (rows.size() == ROWS_AT_ONCE) {
        lookUp();
      }
    }

    void lookUp() {
      if (rows.isEmpty()) {
        return;
      }
      Set<List<@Nullable String>> keys = new LinkedHashSet<>();
      rows.forEach(row -> keys.add(key(row)));
      keys.remove(lastKey);
      Set<List<@Nullable String>> found = keys.isEmpty() ? new HashSet<>() : find(keys);
      if (lastKeyFound) {
        found.add(lastKey);
      }
      for (Row row : rows) {
        if (side == Side.SOURCE) {
          guests.add(row);
        } else if (!found.contains(key(row))) {
          settled.accept(row);
        }
      }
      lastKey = key(rows.get(rows.size() - 1));
      lastKeyFound = found.contains(lastKey);
      rows.clear();
    }

    private Set<List<@Nullable String>> find(Set<List<@Nullable String>> keys) {
      Set<List<@Nullable String>> found = new HashSet<>();
      RowBuffer buffer = new RowBuffer();
      Runnable take =
          () -> {
            Row row = new Row(buffer.take(), -1);
            List<@Nullable String> key = key(row);
            if (keys.contains(key)) {
              found.add(key);
              if (side == Side.SOURCE) {
                guests.add(row);
              }
            }
          };
      elsewhere.read(
          side.other(),
          List.copyOf(keys),
          new RowEncoder(layout.columns(), side.other(), buffer, width, take));
      return found;
    }
  }
}
