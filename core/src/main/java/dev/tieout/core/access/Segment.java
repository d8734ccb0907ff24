package dev.tieout.core.access;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Some of a table's rows. Unless it is a share, they are the same on both sides.
 *
 * @param spans the positions that the segment covers; with none, every row
 * @param outside the segment is instead every row beyond its one span or its share, and those with
 *     no position
 * @param hashBuckets if set, only the rows whose key hashes into one of these
 * @param share if set, only the pieces that each side gives to the share of this number
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Segment(
    List<Span> spans, boolean outside, @Nullable HashBuckets hashBuckets, @Nullable Integer share) {
  public static final Segment ALL = new Segment(List.of(), false, null);

  /** The chosen ones of {@code count} buckets. */
  public record HashBuckets(int count, List<Integer> chosen) {}

  public Segment(List<Span> spans, boolean outside, @Nullable HashBuckets hashBuckets) {
    this(spans, outside, hashBuckets, null);
  }

  public static Segment share(int number) {
    return new Segment(List.of(), false, null, number);
  }

  public static Segment of(Span span) {
    return new Segment(List.of(span), false, null);
  }

  public static Segment outside(Span span) {
    return new Segment(List.of(span), true, null);
  }

  /** The rows of all other shares. */
  public Segment otherShares() {
    return new Segment(List.of(), true, null, share);
  }

  public Segment in(@Nullable HashBuckets buckets) {
    return new Segment(spans, outside, buckets, share);
  }

  /** From the first position that the segment covers to the last, if it has such ends. */
  public Optional<Span> bounds() {
    return spans.isEmpty() || outside
        ? Optional.empty()
        : Optional.of(new Span(spans.get(0).first(), spans.get(spans.size() - 1).last()));
  }

  /** The segment's span, if it is one plain span that can be cut further. */
  public Optional<Span> divisibleSpan() {
    return spans.size() == 1 && !outside && hashBuckets == null
        ? Optional.of(spans.get(0)).filter(span -> !span.first().equals(span.last()))
        : Optional.empty();
  }
}
