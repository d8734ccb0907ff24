package dev.tieout.core.rules;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Numbers as compared text. */
public final class Numbers {
  public static final int DOUBLE_DIGITS = 15;
  public static final int SINGLE_DIGITS = 6;

  private Numbers() {}

  /** The number that compared text holds; null for NULL, NaN, an infinity or a cut value. */
  public static @Nullable BigDecimal parse(@Nullable String text) {
    if (text == null || text.isEmpty() || !Character.isDigit(text.charAt(text.length() - 1))) {
      return null;
    }
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** The shortest decimal that reads back as the value. Java 17's own printer can miss it. */
  public static BigDecimal shortest(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  public static BigDecimal shortestSingle(float value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  public static BigDecimal significant(BigDecimal value, int digits) {
    return value.round(new MathContext(digits, RoundingMode.HALF_UP));
  }

  /** A float to some digits. Where its shortest decimal is a tie, its exact value decides. */
  public static BigDecimal significant(BigDecimal shortest, double exact, int digits) {
    return significant(
        shortest.precision() == digits + 1 ? new BigDecimal(exact) : shortest, digits);
  }

  /** A double to the digits that are compared of it. */
  public static BigDecimal significant(double value) {
    return significant(shortest(value), value, DOUBLE_DIGITS);
  }

  public static String plain(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }

  /** A number as the single that it is the value of, to a double's digits; else as it is. */
  public static BigDecimal asSingle(BigDecimal value) {
    float single = value.floatValue();
    boolean widened =
        Float.isFinite(single)
            && significant(single).compareTo(significant(value.doubleValue())) == 0;
    return widened ? shortestSingle(single) : value;
  }

  /** A number at a double's digits, if a double can be printed as it; else as it is. */
  public static BigDecimal asDouble(BigDecimal value) {
    int digits = value.stripTrailingZeros().precision();
    double nearest = digits > DOUBLE_DIGITS ? value.doubleValue() : Double.NaN;
    boolean held =
        Double.isFinite(nearest)
            && (shortest(nearest).compareTo(value) == 0
                || significant(new BigDecimal(nearest), digits).compareTo(value) == 0);
    return held ? significant(nearest) : value;
  }
}
