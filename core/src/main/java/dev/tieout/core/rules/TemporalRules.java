package dev.tieout.core.rules;

import dev.tieout.core.access.Failure;
import dev.tieout.core.access.Side;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.suite.ColumnSettings;
import dev.tieout.core.suite.TimestampPrecision;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Consumer;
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
    if (source.kind() == Kind.DATE || target.kind() == Kind.DATE) {
      // A date is no instant, so a wall clock keeps its own day in any zone.
      return Rule.of(Form.DAY);
    }
    int digits =
        precision == null
            ? sharedDigits(column, source, target)
            : switch (precision) {
              case SECOND -> 0;
              case MILLISECOND -> 3;
              case MICROSECOND -> MICROSECOND_DIGITS;
              case EXACT -> Math.max(source.fractionDigits(), target.fractionDigits());
            };
    return Rule.of(Form.TIMESTAMP, digits).withZones(sourceZone, targetZone);
  }

  Rule timeOfDay(String column, ColumnType source, ColumnType target) {
    return Rule.of(Form.TIME, sharedDigits(column, source, target));
  }

  private int sharedDigits(String column, ColumnType source, ColumnType target) {
    if (source.readFromText() || target.readFromText()) {
      return MICROSECOND_DIGITS;
    }
    int coarser = Math.min(source.fractionDigits(), target.fractionDigits());
    if (sameEngine && coarser > NANOSECOND_DIGITS) {
      warnings.accept("column " + column + " is cut to the nanosecond");
      return NANOSECOND_DIGITS;
    }
    return sameEngine ? coarser : Math.min(coarser, MICROSECOND_DIGITS);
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
