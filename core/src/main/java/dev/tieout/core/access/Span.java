package dev.tieout.core.access;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** A run of positions on an {@link Axis}, both ends included. */
public record Span(BigInteger first, BigInteger last) {
  public BigInteger width() {
    return last.subtract(first).add(BigInteger.ONE);
  }

  /** The width of the parts when the span is cut into at most this many. */
  public BigInteger partWidth(int parts) {
    return last.subtract(first).divide(BigInteger.valueOf(parts)).add(BigInteger.ONE);
  }

  public Span part(BigInteger partWidth, int index) {
    BigInteger start = first.add(partWidth.multiply(BigInteger.valueOf(index)));
    return new Span(start, start.add(partWidth).subtract(BigInteger.ONE).min(last));
  }

  public int partCount(BigInteger partWidth) {
    return last.subtract(first).divide(partWidth).intValueExact() + 1;
  }

  /** At most this many parts of one width, bar the last, that cover the span. */
  public List<Span> split(int parts) {
    BigInteger width = partWidth(parts);
    return IntStream.range(0, partCount(width)).mapToObj(index -> part(width, index)).toList();
  }
}
