package dev.tieout.core.access;

import dev.tieout.core.rules.Column;
import dev.tieout.core.side.Side;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A segment as one side's database needs it, with the axis and the hash that it refers to.
 *
 * @param pieces where its rows lie on this side, or with {@code outside} where they do not; null
 *     for anywhere
 */
public record Selection(
    Segment segment,
    Side side,
    @Nullable Axis axis,
    @Nullable Checksum checksum,
    @Nullable List<Piece> pieces) {
  public Selection(Segment segment, Side side, @Nullable Axis axis, @Nullable Checksum checksum) {
    this(segment, side, axis, checksum, null);
  }

  public static Selection of(Piece piece, Side side) {
    return all(side).within(List.of(piece));
  }

  public static Selection all(Side side) {
    return new Selection(Segment.ALL, side, null, null);
  }

  public Selection within(List<Piece> others) {
    return new Selection(segment, side, axis, checksum, others);
  }

  /** The same rows as several selections, so that each query is short. */
  public List<Selection> each() {
    return pieces == null || segment.outside()
        ? List.of(this)
        : pieces.stream().map(piece -> within(List.of(piece))).toList();
  }

  /** Whether it is one of several that together are a table. */
  public boolean isPart() {
    return pieces != null || !segment.spans().isEmpty();
  }

  /** All the rows that have to be hashed to find its own. */
  public Selection inAnyBucket() {
    return new Selection(segment.in(null), side, axis, checksum, pieces);
  }

  /** One piece that holds its rows, and as few others as it can tell. */
  public Piece hull() {
    if (pieces != null) {
      return pieces.size() == 1 && !segment.outside() ? pieces.get(0) : Piece.WHOLE;
    }
    Span span = segment.bounds().orElse(null);
    if (span == null || axis == null) {
      return Piece.WHOLE;
    }
    Column column = axis.column().on(side);
    return Piece.WHOLE
        .and(new Bound(column, Bound.Place.AT_LEAST, axis.text(span.first())))
        .and(new Bound(column, Bound.Place.BELOW, axis.text(span.last().add(BigInteger.ONE))));
  }
}
