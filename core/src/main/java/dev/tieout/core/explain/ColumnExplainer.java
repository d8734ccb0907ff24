package dev.tieout.core.explain;

import dev.tieout.core.json.Json;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.Explanation.Pattern;
import dev.tieout.core.verdict.RowFinding;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts a column's best clue into words, with the setting that would accept it.
 *
 * @param pairedRows the rows that both sides have, whether they differ or not
 */
public record ColumnExplainer(ColumnPair column, ColumnClues found, long pairedRows) {

  public Optional<Explanation> explain() {
    return found.clues().stream()
        .filter(clue -> found.rows() > 1 || !couldBeChance(clue))
        .min(Comparator.comparing(Clue::cause))
        .map(this::explain);
  }

  /** Any one pair of times is a shift, and any shortened text a cut. */
  private static boolean couldBeChance(Clue clue) {
    return clue.cause().compareTo(Clue.Cause.CUT_TEXT) >= 0;
  }

  private Explanation explain(Clue clue) {
    String side = "the " + clue.side();
    long amount = clue.amount();
    String places = amount + (amount == 1 ? " decimal place" : " decimal places");
    return switch (clue.cause()) {
      case NULL_VS_EMPTY ->
          of(Pattern.NULL_VS_EMPTY, "NULL against empty text", "empty_as_null: true");
      case LETTER_CASE -> of(Pattern.LETTER_CASE, "only letter case differs", "ignore_case: true");
      case PADDING -> of(Pattern.PADDING, "only the padding around the text differs", "trim: true");
      case CASE_AND_PADDING ->
          of(
              Pattern.CASE_AND_PADDING,
              "only letter case and padding differ",
              "ignore_case: true, trim: true");
      case MISREAD ->
          of(
              Pattern.CHARACTER_SET,
              "a wrong character set: " + side + " holds UTF-8 that was read as Latin-1",
              null);
      case REPLACED ->
          of(
              Pattern.CHARACTER_SET,
              "a wrong character set: " + side + " has lost characters outside ASCII",
              null);
      case CUT_TEXT ->
          of(Pattern.TRUNCATION, side + " is truncated to " + amount + " characters", null);
      case ROUNDED ->
          of(Pattern.ROUNDING, side + " is rounded to " + places, "numeric_scale: " + amount);
      case ROUNDED_OTHERWISE ->
          of(
              Pattern.ROUNDING,
              side + " is rounded to " + places + ", some halves towards zero",
              tolerance(BigDecimal.valueOf(5, (int) amount + 1)));
      case CUT_NUMBER ->
          of(
              Pattern.TRUNCATION,
              side + " is truncated to " + places,
              tolerance(BigDecimal.valueOf(1, (int) amount)));
      case CUT_FRACTION, CUT_TIME ->
          of(Pattern.TRUNCATION, side + " is truncated to the " + unit(amount), precision(clue));
      case ROUNDED_FRACTION ->
          of(Pattern.ROUNDING, side + " is rounded to the " + unit(amount), null);
      case SHIFTED -> {
        if (isRoundingUp(amount)) {
          yield explain(Clue.onTarget(Clue.Cause.ROUNDED_FRACTION, amount));
        }
        TimeShift shift = new TimeShift(amount);
        // A zone moves every row, and so would break those that agree now.
        boolean most = found.rows() > pairedRows / 2;
        yield of(
            Pattern.TIME_SHIFT,
            "a constant time shift: the target is " + shift.inWords(),
            most ? shift.setting(column) : null);
      }
    };
  }

  /** Finer times are cut before they are compared, so those that were rounded up look shifted. */
  private boolean isRoundingUp(long micros) {
    int digits = column.rule().precision();
    return (digits == 0 ? micros == TimePair.SECOND : digits == 3 && micros == TimePair.MILLISECOND)
        && column.source().type().fractionDigits() > digits
        && found.rows() < pairedRows;
  }

  private @Nullable String precision(Clue clue) {
    Rule.Form form = column.rule().form();
    return (clue.cause() == Clue.Cause.CUT_FRACTION
            ? form == Rule.Form.TIMESTAMP
            : form == Rule.Form.DAY && clue.amount() == TimePair.DAY)
        ? "timestamp_precision: " + unit(clue.amount())
        : null;
  }

  private static String tolerance(BigDecimal limit) {
    return "tolerance: {absolute: " + limit.toPlainString() + "}";
  }

  private static String unit(long micros) {
    if (micros <= TimePair.SECOND) {
      return micros == TimePair.SECOND ? "second" : "millisecond";
    }
    return micros == TimePair.MINUTE ? "minute" : "day";
  }

  private Explanation of(Pattern pattern, String description, @Nullable String keys) {
    String name = column.name();
    boolean plain = name.matches("(?i)(?!null$)[a-z_]\\w*");
    String entry = "{column: " + (plain ? name : Json.write(name)) + ", " + keys + "}";
    String setting = keys == null ? null : Explanation.settingOf(List.of(entry));
    return new Explanation(
        RowFinding.Kind.MODIFIED, name, found.rows(), pattern, description, setting);
  }
}
