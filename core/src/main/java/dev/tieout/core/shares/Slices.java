package dev.tieout.core.shares;

import dev.tieout.core.access.Bound;
import dev.tieout.core.access.Piece;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Selection;
import dev.tieout.core.rules.Column;
import dev.tieout.core.side.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Cuts what one query would scan into slices that each take a short one. They hold every row once,
 * whatever the estimates say.
 *
 * @param columns those that may have an index, the best first
 */
public record Slices(Queries queries, Relation relation, List<Column> columns, long sliceRows) {
  /** Estimates are often out by a factor of two, so less than this is not cut. */
  public static final int LEEWAY = 3;

  /** Columns are asked about in their own types, so it does not matter whose they are. */
  private static final Side ANY = Side.SOURCE;

  /** Takes a slice with its estimated rows, and says whether it wants the next. */
  public interface Visitor {
    boolean visit(Piece slice, long rows);
  }

  /** Whether the relation can be cut at all. */
  public boolean exist() {
    KeyIndex index = index(Piece.WHOLE, queries.estimate(relation, Selection.all(ANY)));
    return seekable(index).isPresent() || index.pages() > 0;
  }

  /** Visits slices of all rows, which are small as far as they lie {@code within}. */
  public void visit(Piece within, Queries.Estimate size, Visitor visitor) {
    visit(within, Piece.WHOLE, size, visitor);
  }

  private boolean visit(Piece within, Piece piece, Queries.Estimate size, Visitor visitor) {
    List<Piece> parts =
        size.rows() > LEEWAY * sliceRows ? cut(index(within.and(piece), size)) : List.of();
    if (parts.size() < 2) {
      return visitor.visit(piece, size.rows());
    }
    List<Queries.Estimate> sizes =
        parts.stream()
            .map(part -> queries.estimate(relation, Selection.of(within.and(piece).and(part), ANY)))
            .toList();
    // An optimiser knows the whole better than it does the parts.
    double scale =
        (double) size.rows() / Math.max(1, sizes.stream().mapToLong(Queries.Estimate::rows).sum());
    for (int index = 0; index < parts.size(); index++) {
      Piece slice = piece.and(parts.get(index));
      Queries.Estimate own =
          new Queries.Estimate(
              Math.round(scale * sizes.get(index).rows()), sizes.get(index).cost());
      boolean more =
          own.rows() < size.rows() * 3 / 4
              ? visit(within, slice, own, visitor)
              : visitor.visit(slice, own.rows());
      if (!more) {
        return false;
      }
    }
    return true;
  }

  /** By key where it can, since an update may move a row to another page. */
  private List<Piece> cut(KeyIndex index) {
    boolean ofPages = index.within().bounds().stream().anyMatch(bound -> bound.column() == null);
    OptionalInt column = ofPages ? OptionalInt.empty() : seekable(index);
    if (column.isPresent()) {
      return new Splitter(index, column.getAsInt(), sliceRows, true).tree().pieces();
    }
    long first = marks(index.within(), Bound.Place.AT_LEAST).max().orElse(0);
    long end = marks(index.within(), Bound.Place.BELOW).min().orElseGet(index::pages);
    return end > first
        ? PieceTree.ofPages(first, end, index.whole().rows(), sliceRows).pieces()
        : List.of();
  }

  private static LongStream marks(Piece piece, Bound.Place place) {
    return piece.bounds().stream()
        .filter(bound -> bound.column() == null && bound.place() == place)
        .mapToLong(bound -> Long.parseLong(bound.mark()));
  }

  private static OptionalInt seekable(KeyIndex index) {
    return index.seekable(Piece.WHOLE, index.whole(), Set.of());
  }

  /** The columns that bound a piece come first, since their index finds its rows. */
  private KeyIndex index(Piece within, Queries.Estimate size) {
    List<Column> bounding = new ArrayList<>();
    within.bounds().stream()
        .map(Bound::column)
        .filter(Objects::nonNull)
        .forEach(column -> bounding.add(0, column));
    return new KeyIndex(
        queries,
        relation,
        ANY,
        Stream.concat(bounding.stream(), columns.stream()).distinct().toList(),
        within,
        size);
  }
}
