package dev.tieout.core.access;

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
}
