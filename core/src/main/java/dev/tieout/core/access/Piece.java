package dev.tieout.core.access;

import dev.tieout.core.rules.Column;
import java.util.List;
import java.util.stream.Stream;

/** The rows of one side that are within all these bounds. */
public record Piece(List<Bound> bounds) {
  public static final Piece WHOLE = new Piece(List.of());

  public Piece and(Piece other) {
    return new Piece(Stream.concat(bounds.stream(), other.bounds.stream()).toList());
  }

  public Piece and(Bound bound) {
    return and(new Piece(List.of(bound)));
  }

  /**
   * Without the bounds that led to a column's one value, which an optimiser would take to narrow it
   * further.
   */
  public Piece forEstimate() {
    List<Column> pinned =
        bounds.stream()
            .filter(bound -> bound.place() == Bound.Place.AT)
            .map(Bound::column)
            .toList();
    return new Piece(
        bounds.stream()
            .filter(
                bound ->
                    bound.place() == Bound.Place.AT
                        || bound.column() == null
                        || !pinned.contains(bound.column()))
            .toList());
  }
}
