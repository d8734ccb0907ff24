package dev.tieout.core.access;

import java.util.List;
import java.util.stream.Stream;

/** The rows of one side that are within all these bounds. */
public record Piece(List<Bound> bounds) {
  public static final Piece WHOLE = new Piece(List.of());

  public Piece and(Bound bound) {
    return new Piece(Stream.concat(bounds.stream(), Stream.of(bound)).toList());
  }
}
