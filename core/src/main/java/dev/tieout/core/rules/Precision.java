package dev.tieout.core.rules;

import dev.tieout.core.side.Side;
import dev.tieout.core.suite.NumericScale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;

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

  /** Why a number is compared at a precision that neither its types nor the suite state. */
  public static Optional<String> remark(ColumnPair pair) {
    Rule rule = pair.rule();
    String column = "column " + pair.name();
    if (rule.form() == Rule.Form.SIGNIFICANT) {
      return Optional.of(column + " is a floating point number, compared to " + form(rule));
    }
    Integer from = pair.source().type().places();
    Integer to = pair.target().type().places();
    boolean guessed =
        rule.form() == Rule.Form.PLACES
            && rule.finer() != null
            && pair.both(type -> type.whole() || type.places() == null);
    return guessed
        ? Optional.of(
            column + " is compared to " + form(rule) + ": " + NumericRules.withoutScale(from, to))
        : Optional.empty();
  }

  /** Names the rows that lost digits in a column, and the setting that would accept them. */
  public static String loss(ColumnPair pair, long rows) {
    return loss(pair, rows + (rows == 1 ? " row" : " rows"))
        + "; to accept that, set "
        + accepting(pair.rule());
  }

  /** Says that a column lost digits in some place. */
  public static String loss(ColumnPair pair, String place) {
    return "column %s lost digits in %s: the source's %s and the target's %s agree only %s"
        .formatted(
            pair.name(),
            place,
            pair.source().type().name(),
            pair.target().type().name(),
            limit(pair.rule()));
  }

  /** The setting under which the digits that the rule drops are no loss. */
  public static String accepting(Rule rule) {
    int digits = rule.precision();
    if (rule.numeric()) {
      return rule.form() == Rule.Form.PLACES
          ? "numeric_scale: " + Math.min(digits, NumericScale.MAX_PLACES)
          : "a tolerance";
    }
    if (rule.form() == Rule.Form.DAY) {
      return "timestamp_precision: day";
    }
    return "timestamp_precision: "
        + (digits < 3 ? "second" : digits < 6 ? "millisecond" : "microsecond");
  }

  /** Such as {@code to 2 decimal places}, or {@code by day}. */
  public static String limit(Rule rule) {
    if (rule.form() == Rule.Form.DAY) {
      return "by day";
    }
    if (rule.numeric()) {
      return "to " + form(rule);
    }
    return rule.precision() == 0
        ? "to the second"
        : "to " + rule.precision() + " digits of a second";
  }

  private static String form(Rule rule) {
    int digits = rule.precision();
    return switch (rule.form()) {
      case PLACES ->
          digits == 0 ? "whole numbers" : digits + " decimal place" + (digits == 1 ? "" : "s");
      case SIGNIFICANT -> digits + " significant digits";
      case FLOAT, EXACT -> "every digit";
      case AS_WRITTEN -> "every digit, trailing zeros too";
      case DAY -> "days";
      case TIMESTAMP, TIME -> partOfSecond(digits);
      case TEXT -> "text";
      case UUID -> "UUID";
      case JSON -> "JSON";
      case INTERVAL -> "months, days and time";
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
      case ZERO_DATE_AS_NULL -> "a zero date as NULL";
      case ANY_ORDER -> "in any order";
    };
  }
}
