package dev.tieout.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The order of compared text: NULL first, numbers by value, the rest by code point. */
public final class TextOrder {
  private TextOrder() {}

  public static int compare(Rule rule, @Nullable String left, @Nullable String right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    if (rule.numeric() && isNatural(left) && isNatural(right)) {
      return left.length() == right.length()
          ? left.compareTo(right)
          : Integer.compare(left.length(), right.length());
    }
    if (rule.numeric()) {
      BigDecimal first = Numbers.parse(left);
      BigDecimal second = Numbers.parse(right);
      int order =
          first != null && second != null
              ? first.compareTo(second)
              : Integer.compare(rank(first, left), rank(second, right));
      if (order != 0) {
        return order;
      }
    }
    return byCodePoint(left, right);
  }

  /** Orders keys, or the leading parts of keys, column by column. */
  public static Comparator<Map<String, @Nullable String>> ofKeys(List<ColumnPair> columns) {
    return (left, right) -> {
      for (ColumnPair column : columns) {
        int order = compare(column.rule(), left.get(column.name()), right.get(column.name()));
        if (order != 0) {
          return order;
        }
      }
      return 0;
    };
  }

  /** Most keys are, and need no parsing. */
  private static boolean isNatural(String text) {
    return StringUtils.isNumeric(text) && text.charAt(0) != '0';
  }

  private static int byCodePoint(String left, String right) {
    return Arrays.compareUnsigned(left.getBytes(UTF_8), right.getBytes(UTF_8));
  }

  private static int rank(@Nullable BigDecimal number, String text) {
    if (number != null) {
      return 0;
    }
    return text.startsWith("-") ? -1 : 1;
  }
}
