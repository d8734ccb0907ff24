package dev.tieout.core.plan;

import dev.tieout.core.access.Both;
import dev.tieout.core.access.Condition;
import dev.tieout.core.access.Condition.Operator;
import dev.tieout.core.access.Failure;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Side;
import dev.tieout.core.access.Sides;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.verdict.ReconciliationReport;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Narrows both sides to the rows that a cutoff keeps, and counts those that it hides. */
record CutoffFilter(Cutoff cutoff, Sides sides, Consumer<String> warnings) {

  /** The narrowed sides, and what the report says of it. */
  record Applied(Both<Relation> relations, ReconciliationReport.@Nullable Cutoff report) {}

  Applied apply(
      Both<Relation> relations, Both<SideColumns> columns, Rules rules, boolean showsWatermark) {
    Both<Cutoff.Filter> filters = new Both<>(cutoff.applySource(), cutoff.applyTarget());
    ColumnPair pair =
        rules.forCutoff(
            columns.source().get(filters.source().column()),
            columns.target().get(filters.target().column()));
    boolean dated = pair.rule().dated();
    if (!dated && !pair.rule().numeric() && pair.rule().form() != Form.TEXT) {
      throw new Failure(
          "cutoff column " + pair.name() + " must be a time, a number or text on both sides");
    }
    Watermarks watermarks = new Watermarks(cutoff, sides, relations, columns, rules, pair);
    Optional<String> found = watermarks.combined();
    if (found.isEmpty()) {
      warnings.accept("the cutoff hides nothing, because a side is empty or has no watermark");
      return new Applied(relations, null);
    }
    String mark = found.get();
    LocalDateTime time = dated ? Moments.parse(mark) : null;
    if ((dated && time == null) || (pair.rule().numeric() && Numbers.parse(mark) == null)) {
      throw new Failure("the cutoff's watermark is not finite; filter such rows out with where");
    }
    LocalDateTime adjusted = time == null ? null : watermarks.adjusted(time);
    Both<Condition> kept =
        Both.from(
            side -> {
              Operator operator = operator(filters.on(side).operator());
              return adjusted == null
                  ? new Condition(pair.on(side), operator, List.of(mark), true)
                  : onTime(pair, side, operator, adjusted);
            });
    Both<Long> hidden =
        sides.ask(
            (side, queries) ->
                queries.count(relations.on(side).keeping(opposite(kept.on(side))), Long.MAX_VALUE));
    String shown = adjusted == null ? mark : text(cut(adjusted, pair.rule()), pair.rule());
    if (hidden.any(count -> count > 0)) {
      warnings.accept(
          "the cutoff"
              + (showsWatermark ? " at " + shown : "")
              + " excluded "
              + hidden.source()
              + " source rows and "
              + hidden.target()
              + " target rows");
    }
    return new Applied(
        Both.from(side -> relations.on(side).keeping(kept.on(side))),
        new ReconciliationReport.Cutoff(
            showsWatermark ? shown : null, hidden.source(), hidden.target()));
  }

  /**
   * A side may hold finer times than are compared. The bound therefore falls between two compared
   * values, and rows that the rule calls equal are kept or hidden together.
   */
  private static Condition onTime(
      ColumnPair pair, Side side, Operator operator, LocalDateTime watermark) {
    Rule rule = pair.rule();
    LocalDateTime bound = cut(watermark, rule);
    if (operator == Operator.AT_MOST || operator == Operator.ABOVE || bound.isBefore(watermark)) {
      bound =
          rule.form() == Form.DAY
              ? bound.plusDays(1)
              : bound.plusNanos(Moments.unitNanos(rule.precision()));
    }
    ZoneId zone = rule.zone(side);
    if (zone != null) {
      bound = firstWallClockFrom(bound.toInstant(ZoneOffset.UTC).atZone(zone));
    }
    boolean below = operator == Operator.AT_MOST || operator == Operator.BELOW;
    if (bound.getYear() > 9999) {
      // Not every engine can write that year, and none of the compared values lies in it.
      List<String> end = List.of("9999-12-31 23:59:59.999999");
      return new Condition(pair.on(side), below ? Operator.AT_MOST : Operator.ABOVE, end, true);
    }
    return new Condition(
        pair.on(side),
        below ? Operator.BELOW : Operator.AT_LEAST,
        List.of(text(bound, rule)),
        true);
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

  private static String text(LocalDateTime time, Rule rule) {
    return rule.form() == Form.DAY
        ? time.toLocalDate().toString()
        : Moments.timestamp(time, rule.precision());
  }

  private static Operator operator(Cutoff.Operator operator) {
    return switch (operator) {
      case AT_MOST -> Operator.AT_MOST;
      case BELOW -> Operator.BELOW;
      case AT_LEAST -> Operator.AT_LEAST;
      case ABOVE -> Operator.ABOVE;
    };
  }

  private static Condition opposite(Condition kept) {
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
}
