package dev.tieout.core.execution;

import dev.tieout.core.rules.Numbers;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.verdict.Status;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One measure of one group on one side. */
sealed interface Measured {
  /** The value as the report gives it. */
  @Nullable String text();

  /** How this, the source's value, stands to the target's. */
  Status against(Measured target, Threshold threshold);

  /** The target's value less this one; null unless both are numbers. */
  @Nullable String differenceTo(Measured target);

  default boolean lostDigits(Measured target) {
    return false;
  }

  /** NULL, NaN, text or a time, to which no threshold applies. */
  record Other(@Nullable String text) implements Measured {
    @Override
    public Status against(Measured target, Threshold threshold) {
      return equals(target) ? Status.PASSED : Status.MISMATCHED;
    }

    @Override
    public @Nullable String differenceTo(Measured target) {
      return null;
    }
  }

  /** A least or greatest value, which can agree only because digits were lost. */
  record Extreme(Measured compared, @Nullable String whole) implements Measured {
    @Override
    public @Nullable String text() {
      return compared.text();
    }

    @Override
    public Status against(Measured target, Threshold threshold) {
      Status status = compared.against(((Extreme) target).compared, threshold);
      return lostDigits(target) ? status.worst(Status.WITHIN_THRESHOLD) : status;
    }

    @Override
    public @Nullable String differenceTo(Measured target) {
      return compared.differenceTo(((Extreme) target).compared);
    }

    @Override
    public boolean lostDigits(Measured target) {
      return Objects.equals(text(), target.text())
          && !Objects.equals(whole, ((Extreme) target).whole);
    }
  }

  /** A number. An average stays a sum over a count, since no decimal holds a third. */
  record Fraction(BigDecimal numerator, BigDecimal denominator) implements Measured {
    private static final MathContext SHOWN_DIGITS = new MathContext(34, RoundingMode.HALF_UP);

    static Fraction of(BigDecimal number) {
      return new Fraction(number, BigDecimal.ONE);
    }

    /** Rounded to the digits that a double holds. */
    Fraction asFloating() {
      return of(Numbers.significant(quotient(), Numbers.DOUBLE_DIGITS));
    }

    @Override
    public String text() {
      return Numbers.plain(quotient());
    }

    @Override
    public Status against(Measured target, Threshold threshold) {
      if (!(target instanceof Fraction other)) {
        return Status.MISMATCHED;
      }
      BigDecimal from = numerator.multiply(other.denominator);
      BigDecimal to = other.numerator.multiply(denominator);
      if (from.compareTo(to) == 0) {
        return Status.PASSED;
      }
      BigDecimal absolute = threshold.absolute();
      Threshold scaled =
          new Threshold(
              absolute == null ? null : absolute.multiply(denominator).multiply(other.denominator),
              threshold.percentage(),
              threshold.percentageMode());
      return scaled.accepts(from, to) ? Status.WITHIN_THRESHOLD : Status.MISMATCHED;
    }

    @Override
    public @Nullable String differenceTo(Measured target) {
      if (!(target instanceof Fraction other)) {
        return null;
      }
      BigDecimal difference =
          other.numerator.multiply(denominator).subtract(numerator.multiply(other.denominator));
      return new Fraction(difference, denominator.multiply(other.denominator)).text();
    }

    private BigDecimal quotient() {
      return denominator.compareTo(BigDecimal.ONE) == 0
          ? numerator
          : numerator.divide(denominator, SHOWN_DIGITS);
    }
  }
}
