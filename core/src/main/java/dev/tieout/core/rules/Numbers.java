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

  public static String plain(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}
