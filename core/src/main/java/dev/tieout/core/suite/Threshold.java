package dev.tieout.core.suite;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** How far apart two numbers may be. Either limit is enough; with neither they must be equal. */
public record Threshold(
    @Key("The largest difference that passes.") @Nullable BigDecimal absolute,
    @Key("The largest relative difference that passes, as a fraction: 0.001 is 0.1%.")
        @Nullable BigDecimal percentage,
    @Key(value = "What the percentage is of.", fallback = "source") PercentageMode percentageMode) {

  public static final Threshold EXACT = new Threshold(null, null, PercentageMode.SOURCE);

  /** The base of a percentage. */
  public enum PercentageMode implements Labelled {
    SOURCE,
    TARGET,
    SYMMETRIC
  }

  /** Whether the numbers are equal, or differ by no more than a limit. */
  public boolean accepts(BigDecimal source, BigDecimal target) {
    BigDecimal difference = target.subtract(source).abs();
    return difference.signum() == 0
        || (absolute != null && difference.compareTo(absolute) <= 0)
        || (percentage != null
            && difference.compareTo(percentage.multiply(base(source, target))) <= 0);
  }

  boolean hasLimit() {
    return absolute != null || percentage != null;
  }

  private BigDecimal base(BigDecimal source, BigDecimal target) {
    return switch (percentageMode) {
      case SOURCE -> source.abs();
      case TARGET -> target.abs();
      case SYMMETRIC -> source.abs().add(target.abs()).multiply(BigDecimal.valueOf(5, 1));
    };
  }
}
