package dev.tieout.core.rules;

import dev.tieout.core.access.Side;
import java.util.StringJoiner;

/** Says what a rule compares. */
public final class Precision {
  private Precision() {}

  /** Such as {@code 2 decimal places}, or {@code text, in any letter case}. */
  public static String inWords(Rule rule) {
    StringJoiner words = new StringJoiner(", ").add(form(rule));
    for (Rule.Leniency leniency : Rule.Leniency.values()) {
      if (rule.allows(leniency)) {
        words.add(leniency(leniency));
      }
    }
    for (Side side : Side.values()) {
      if (rule.zone(side) != null) {
        words.add("the " + side + " in " + rule.zone(side));
      }
    }
    if (rule.tolerance() != null) {
      words.add("with a tolerance");
    }
    return words.toString();
  }

  private static String form(Rule rule) {
    int digits = rule.precision();
    return switch (rule.form()) {
      case PLACES ->
          digits == 0 ? "whole numbers" : digits + " decimal place" + (digits == 1 ? "" : "s");
      case SIGNIFICANT -> digits + " significant digits";
      case EXACT -> "every digit";
      case AS_WRITTEN -> "every digit, trailing zeros too";
      case DAY -> "days";
      case TIMESTAMP, TIME -> partOfSecond(digits);
      case TEXT -> "text";
      case UUID -> "UUID";
      case JSON -> "JSON";
      case BINARY -> "bytes";
      case PRINTED -> "as each database prints it";
    };
  }

  private static String partOfSecond(int digits) {
    return switch (digits) {
      case 0 -> "seconds";
      case 1 -> "tenths of a second";
      case 3 -> "milliseconds";
      case 6 -> "microseconds";
      default -> digits + " digits of a second";
    };
  }

  private static String leniency(Rule.Leniency leniency) {
    return switch (leniency) {
      case PADDING -> "without trailing spaces";
      case TRIM -> "trimmed";
      case IGNORE_CASE -> "in any letter case";
      case EMPTY_AS_NULL -> "empty as NULL";
    };
  }
}
