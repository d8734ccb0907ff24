package dev.tieout.core.explain;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Span;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.RowFinding;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of the first key column, among the rows that a side lacks. */
public record KeyRange(@Nullable String first, @Nullable String last) {

  public KeyRange plus(KeyRange other, Rule rule) {
    return new KeyRange(
        TextOrder.compare(rule, first, other.first) <= 0 ? first : other.first,
        TextOrder.compare(rule, last, other.last) >= 0 ? last : other.last);
  }

  /** Empty where a key has no position, or one too large for rows to have come in its order. */
  public Optional<Span> on(Axis axis) {
    return position(axis, first)
        .flatMap(from -> position(axis, last).map(to -> new Span(from, to)));
  }

  /** For a side that was found to have no row at all in the range. */
  public Explanation explain(Side lacking, ColumnPair key, long rows) {
    String bounds =
        Objects.equals(first, last) ? " just " + first : " from " + first + " to " + last;
    return new Explanation(
        lacking.of(RowFinding.Kind.MISSING_IN_SOURCE, RowFinding.Kind.MISSING_IN_TARGET),
        key.name(),
        rows,
        Explanation.Pattern.KEY_RANGE,
        "one contiguous range of " + key.name() + "," + bounds,
        null,
        List.of());
  }

  private static Optional<BigInteger> position(Axis axis, @Nullable String text) {
    return Optional.ofNullable(text)
        .flatMap(axis::position)
        .filter(position -> position.bitLength() < Long.SIZE);
  }
}
