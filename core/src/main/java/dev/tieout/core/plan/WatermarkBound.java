package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Condition;
import dev.tieout.core.access.Condition.Operator;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.side.Side;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * Turns a watermark into the condition on one side's stored values. A side may hold finer values
 * than are compared, so the bound falls between two compared values: rows that the rule calls equal
 * are kept or hidden together.
 */
record WatermarkBound(ColumnPair pair, Side side) {
  /** A tick lies within this of the millisecond that it is compared as. */
  private static final int HALF_MILLISECOND = 500_000;

  /** The rows that stand so to the watermark, and those without one. */
  Condition keeping(Operator operator, String watermark) {
    Rule rule = pair.rule();
    if (rule.dated()) {
      return onTime(operator, requireNonNull(Moments.parse(watermark)));
    }
    if (rule.form() == Form.PLACES || rule.form() == Form.SIGNIFICANT) {
      return onRounded(operator, new BigDecimal(watermark));
    }
    Column column = pair.on(side);
    if (rule.allows(Rule.Leniency.PADDING)) {
      column =
          new Column(
              column.name(), ColumnType.of(ColumnType.Kind.PADDED_TEXT, column.type().name()));
    }
    return new Condition(column, operator, List.of(watermark), true);
  }

  /** The rows that a bound does not keep. */
  static Condition opposite(Condition kept) {
    Operator operator =
        switch (kept.operator()) {
          case AT_MOST -> Operator.ABOVE;
          case BELOW -> Operator.AT_LEAST;
          case AT_LEAST -> Operator.BELOW;
          case ABOVE -> Operator.AT_MOST;
          case IN -> throw new IllegalArgumentException("a cutoff is a bound");
        };
    return new Condition(kept.column(), operator, kept.values(), false);
  }

  /** A time as the rule compares it. */
  static String text(LocalDateTime time, Rule rule) {
    return rule.form() == Form.DAY
        ? time.toLocalDate().toString()
        : Moments.timestamp(cut(time, rule), rule.precision());
  }

  Condition onTime(Operator operator, LocalDateTime watermark) {
    Rule rule = pair.rule();
    LocalDateTime bound = cut(watermark, rule);
    if (liesAbove(operator) || bound.isBefore(watermark)) {
      bound =
          rule.form() == Form.DAY
              ? bound.plusDays(1)
              : bound.plusNanos(Moments.unitNanos(rule.precision()));
    }
    ZoneId zone = rule.zone(side);
    if (zone != null) {
      bound = firstWallClockFrom(bound.toInstant(ZoneOffset.UTC).atZone(zone));
    }
    boolean below = keepsLess(operator);
    if (bound.getYear() > 9999) {
      // Not every engine can write that year, and none of the compared values lies in it.
      List<String> end = List.of("9999-12-31 23:59:59.999999");
      return new Condition(pair.on(side), below ? Operator.AT_MOST : Operator.ABOVE, end, true);
    }
    String text =
        pair.inTicks() && rule.precision() == 3
            ? Moments.timestamp(bound.minusNanos(HALF_MILLISECOND), 6)
            : text(bound, rule);
    return new Condition(
        pair.on(side), below ? Operator.BELOW : Operator.AT_LEAST, List.of(text), true);
  }

  /** Halfway to the next compared number. A half is rounded away from zero. */
  private Condition onRounded(Operator operator, BigDecimal watermark) {
    int precision = pair.rule().precision();
    int direction = liesAbove(operator) ? 1 : -1;
    BigDecimal next = watermark.add(BigDecimal.valueOf(direction, precision));
    if (pair.rule().form() == Form.SIGNIFICANT) {
      BigDecimal nudge = watermark.abs().multiply(BigDecimal.valueOf(direction, 2 * precision));
      next =
          watermark
              .add(nudge)
              .round(
                  new MathContext(
                      precision, direction > 0 ? RoundingMode.CEILING : RoundingMode.FLOOR));
    }
    BigDecimal bound = watermark.add(next).multiply(new BigDecimal("0.5"));
    Operator exact = operator;
    if (bound.signum() != 0) {
      Operator less = bound.signum() > 0 ? Operator.BELOW : Operator.AT_MOST;
      Operator more = bound.signum() > 0 ? Operator.AT_LEAST : Operator.ABOVE;
      exact = keepsLess(operator) ? less : more;
    }
    return new Condition(pair.on(side), exact, List.of(Numbers.plain(bound)), true);
  }

  static boolean keepsLess(Operator operator) {
    return operator == Operator.AT_MOST || operator == Operator.BELOW;
  }

  /** Whether the line is drawn above the rows at the watermark. */
  private static boolean liesAbove(Operator operator) {
    return operator == Operator.AT_MOST || operator == Operator.ABOVE;
  }

  /** A repeated hour reads as its first pass, so all of it is before a bound in its second. */
  private static LocalDateTime firstWallClockFrom(ZonedDateTime bound) {
    LocalDateTime clock = bound.toLocalDateTime();
    return bound.equals(bound.withEarlierOffsetAtOverlap())
        ? clock
        : bound.getZone().getRules().getTransition(clock).getDateTimeBefore();
  }

  private static LocalDateTime cut(LocalDateTime time, Rule rule) {
    return rule.form() == Form.DAY
        ? time.truncatedTo(ChronoUnit.DAYS)
        : time.minusNanos(
            time.get(ChronoField.NANO_OF_SECOND) % Moments.unitNanos(rule.precision()));
  }
}
