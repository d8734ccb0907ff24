package dev.tieout.core.plan;

import dev.tieout.core.side.Both;

/** Rows on each side. */
public record Counts(long source, long target) {
  public static final Counts ZERO = new Counts(0, 0);

  public static Counts of(Both<Long> counts) {
    return new Counts(counts.source(), counts.target());
  }

  public Counts plus(Counts other) {
    return new Counts(source + other.source, target + other.target);
  }

  public Counts minus(Counts other) {
    return new Counts(source - other.source, target - other.target);
  }

  public long larger() {
    return Math.max(source, target);
  }
}
