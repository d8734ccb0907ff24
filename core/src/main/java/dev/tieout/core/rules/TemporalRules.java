package dev.tieout.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.TimestampPrecision;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the precision and time zones at which dates, times and timestamps are compared. */
record TemporalRules(boolean sameEngine, Consumer<String> warnings) {
  private static final int MICROSECOND_DIGITS = 6;
  private static final int NANOSECOND_DIGITS = 9;

  Rule dated(String column, ColumnType source, ColumnType target, ColumnSettings settings) {
    TimestampPrecision precision = settings.timestampPrecision();
    ZoneId sourceZone = zone(column, Side.SOURCE, source, settings.sourceTimeZone());
    ZoneId targetZone = zone(column, Side.TARGET, target, settings.targetTimeZone());
    String obstacle = precision == TimestampPrecision.EXACT ? whyNotExact(source, target) : null;
    if (obstacle != null) {
      throw notExact(column, obstacle);
    }
    if (precision == TimestampPrecision.DAY
        || (source.kind() == Kind.DATE && target.kind() == Kind.DATE)) {
      return Rule.of(Form.DAY);
    }
    int held = heldDigits(source, target);
    if (source.kind() == Kind.DATE || target.kind() == Kind.DATE) {
      // A date is no instant, so a wall clock keeps its own day in any zone.
      return Rule.of(Form.DAY)
          .withFiner(
              new Rule.Finer(
                  Form.TIMESTAMP, Math.min(held, digits(precision)), settings.lostDigits()));
    }
    Rule rule =
        precision == null
            ? shared(Form.TIMESTAMP, source, target, held, settings)
            : Rule.of(
                Form.TIMESTAMP,
                precision == TimestampPrecision.EXACT
                    ? Math.max(source.fractionDigits(), target.fractionDigits())
                    : digits(precision));
    return rule.withZones(sourceZone, targetZone);
  }

  /** The setting leaves a time of day its shared precision, but says which digits may be lost. */
  Rule timeOfDay(ColumnType source, ColumnType target, ColumnSettings settings) {
    int wanted = Math.min(heldDigits(source, target), digits(settings.timestampPrecision()));
    return shared(Form.TIME, source, target, wanted, settings);
  }

  private Rule shared(
      Form form, ColumnType source, ColumnType target, int wanted, ColumnSettings settings) {
    int coarser = Math.min(source.fractionDigits(), target.fractionDigits());
    int digits =
        source.readFromText() || target.readFromText()
            ? MICROSECOND_DIGITS
            : Math.min(coarser, sameEngine ? NANOSECOND_DIGITS : MICROSECOND_DIGITS);
    return Rule.of(form, digits)
        .withFiner(wanted > digits ? new Rule.Finer(form, wanted, settings.lostDigits()) : null);
  }

  /** The digits of a second that either side may hold. A driver that reports none may give all. */
  private static int heldDigits(ColumnType source, ColumnType target) {
    return Stream.of(source, target)
        .filter(type -> type.kind() != Kind.DATE)
        .mapToInt(
            type ->
                Math.min(NANOSECOND_DIGITS, requireNonNullElse(type.scale(), NANOSECOND_DIGITS)))
        .max()
        .orElse(0);
  }

  private static int digits(@Nullable TimestampPrecision precision) {
    return switch (requireNonNullElse(precision, TimestampPrecision.EXACT)) {
      case DAY, SECOND -> 0;
      case MILLISECOND -> 3;
      case MICROSECOND -> MICROSECOND_DIGITS;
      case EXACT -> NANOSECOND_DIGITS;
    };
  }

  @Nullable String whyNotExact(ColumnType source, ColumnType target) {
    if (source.kind() == Kind.DATE || target.kind() == Kind.DATE) {
      return source.kind() == target.kind()
          ? null
          : "one side holds a date and the other a timestamp";
    }
    int from = source.fractionDigits();
    int to = target.fractionDigits();
    return (sameEngine && Math.max(from, to) <= NANOSECOND_DIGITS)
            || (from == to && from <= MICROSECOND_DIGITS)
        ? null
        : "the source holds " + from + " digits of a second and the target " + to;
  }

  private @Nullable ZoneId zone(String column, Side side, ColumnType type, @Nullable ZoneId zone) {
    if (zone != null && type.kind() == Kind.INSTANT) {
      warnings.accept(
          side + "_time_zone changes nothing for column " + column + ", which has a time zone");
      return null;
    }
    return zone == null || zone.normalized().equals(ZoneOffset.UTC) ? null : zone;
  }

  private static Failure notExact(String column, String reason) {
    return new Failure(
        "column \""
            + column
            + "\" cannot be compared exactly (timestamp_precision: exact): "
            + reason
            + "; set timestamp_precision to second, millisecond or microsecond");
  }
}
