package dev.tieout.core.plan;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Total;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.side.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for the least or greatest values of a column, as compared text. */
final class Extremes {
  private Extremes() {}

  /** One value for each operation; null where the column holds none. */
  static List<@Nullable String> of(
      Queries queries, Relation relation, ColumnPair pair, Side side, Total.Operation... ends) {
    List<Total> totals = Stream.of(ends).map(end -> new Total(end, pair.toRead(side))).toList();
    List<@Nullable String> values = new ArrayList<>(Collections.nCopies(ends.length, null));
    // A list of datasets gives a row for each.
    RowSink sink =
        ComparedText.sink(
            Collections.nCopies(ends.length, pair),
            side,
            row -> {
              for (int i = 0; i < ends.length; i++) {
                String known = values.get(i);
                String next = row.get(i);
                if (known == null
                    || (next != null
                        && (TextOrder.compare(pair.rule(), next, known) < 0)
                            == (ends[i] == Total.Operation.MIN))) {
                  values.set(i, next);
                }
              }
            });
    queries.totals(relation, List.of(), totals, List.of(), sink);
    return values;
  }
}
