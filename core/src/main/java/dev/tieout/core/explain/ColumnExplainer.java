package dev.tieout.core.explain;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.verdict.Explanation;
import dev.tieout.core.verdict.Explanation.Pattern;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a column's best clue into words, with the setting that would accept it.
 *
 * @param pairedRows the rows that both sides have, whether they differ or not
 */
public record ColumnExplainer(ColumnPair column, ColumnClues found, long pairedRows) {
  private static final int MOST_ZONES = 8;
  private static final int FEWEST_OF_A_SUMMER = 10;

  public List<Explanation> explain() {
    List<Explanation> all = new ArrayList<>();
    found.clues().stream()
        .filter(clue -> found.otherRows() > 1 || !couldBeChance(clue))
        .min(Comparator.comparing(Clue::cause))
        .map(this::explain)
        .ifPresent(all::add);
    if (found.zeroDates() > 0) {
      all.add(
          Explanation.ofColumn(
              column.name(),
              found.zeroDates(),
              Pattern.ZERO_DATE,
              "a zero date against NULL",
              List.of("zero_date_as_null: true")));
    }
    return all;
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
        yield shifted(new TimeShift(amount));
      }
      case ZONED -> zoned(clue);
    };
  }

  /** Where some rows agree, they may be the winter of a zone that is then at UTC. */
  private Explanation shifted(TimeShift shift) {
    Optional<Clue> atUtcInWinter =
        zones()
            .filter(
                clue ->
                    requireNonNull(clue.zone())
                        .getRules()
                        .getStandardOffset(Instant.EPOCH.plus(Duration.ofDays(15_000)))
                        .equals(ZoneOffset.UTC))
            .findFirst();
    boolean few = found.otherRows() < Math.min(FEWEST_OF_A_SUMMER, pairedRows / 4);
    if (found.rows() < pairedRows && !few && atUtcInWinter.isPresent()) {
      return zoned(atUtcInWinter.get());
    }
    Stream<String> offsets =
        shift.sidesToMove(column).stream()
            .map(side -> side + "_time_zone: \"" + shift.offsetOf(side) + '"');
    // A zone moves every row, and so would break those that agree now.
    boolean most = found.otherRows() > (pairedRows - found.zeroDates()) / 2;
    return Explanation.ofColumn(
        column.name(),
        found.otherRows(),
        Pattern.TIME_SHIFT,
        "a constant time shift: the target is " + shift.inWords(),
        most && !TimeShift.ofInstants(column)
            ? Stream.concat(offsets, zones().map(ColumnExplainer::settingOf)).toList()
            : List.of());
  }

  private Explanation zoned(Clue best) {
    if (TimeShift.ofInstants(column)) {
      return of(
          Pattern.TIME_SHIFT,
          "instants were moved by the offset of " + best.zone() + ", summer time and all",
          null);
    }
    return Explanation.ofColumn(
        column.name(),
        found.otherRows(),
        Pattern.TIME_SHIFT,
        "a time shift that follows summer time: the %s's clocks are those of %s"
            .formatted(best.side(), best.zone()),
        Stream.concat(Stream.of(best), zones())
            .distinct()
            .map(ColumnExplainer::settingOf)
            .toList());
  }

  private Stream<Clue> zones() {
    return found.clues().stream()
        .filter(clue -> clue.cause() == Clue.Cause.ZONED)
        .limit(MOST_ZONES);
  }

  private static String settingOf(Clue zoned) {
    return zoned.side() + "_time_zone: " + zoned.zone();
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
    return Explanation.ofColumn(
        column.name(), found.otherRows(), pattern, description, Stream.ofNullable(keys).toList());
  }
}
