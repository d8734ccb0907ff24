package dev.tieout.core.explain;

import dev.tieout.core.compare.Change;
import dev.tieout.core.explain.Clue.Cause;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Side;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds times, in microseconds, that were shifted or have lost precision. */
record TimePair(ColumnPair column, long source, long target) implements ValuePair {
  static final long MILLISECOND = 1000;
  static final long SECOND = 1000 * MILLISECOND;
  static final long MINUTE = 60 * SECOND;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;

  static ValuePair of(Change change) {
    Long source = change.micros(Side.SOURCE);
    Long target = change.micros(Side.TARGET);
    return source == null || target == null
        ? UNEXPLAINED
        : new TimePair(change.column(), source, target);
  }

  @Override
  public List<Clue> suggestions() {
    List<Clue> clues =
        new ArrayList<>(
            List.of(
                Clue.onTarget(Cause.CUT_FRACTION, MILLISECOND),
                Clue.onTarget(Cause.CUT_FRACTION, SECOND),
                Clue.onTarget(Cause.SHIFTED, target - source),
                Clue.onTarget(Cause.ROUNDED_FRACTION, MILLISECOND),
                Clue.onTarget(Cause.ROUNDED_FRACTION, SECOND),
                Clue.onTarget(Cause.CUT_TIME, MINUTE),
                Clue.onTarget(Cause.CUT_TIME, DAY)));
    for (Side side :
        TimeShift.ofInstants(column)
            ? List.of(Side.values())
            : new TimeShift(target - source).sidesToMove(column)) {
      SummerTime.ZONES.forEach(zone -> clues.add(new Clue(Cause.ZONED, side, 0, zone)));
    }
    return clues;
  }

  @Override
  public boolean fits(Clue clue) {
    long unit = clue.amount();
    if (clue.zone() != null) {
      long clock = clue.side().of(source, target);
      long ahead = clock - clue.side().of(target, source);
      ZoneRules rules = clue.zone().getRules();
      // A wall clock that summer time skips is read at the offset before.
      Instant instant = Instant.EPOCH.plus(clock - ahead, ChronoUnit.MICROS);
      return Stream.of(instant, instant.minusSeconds(3600))
          .anyMatch(at -> rules.getOffset(at).getTotalSeconds() * SECOND == ahead);
    }
    if (clue.cause() == Cause.SHIFTED) {
      return target - source == unit;
    }
    long time = clue.cause() == Cause.ROUNDED_FRACTION ? source + unit / 2 : source;
    return target == time - Math.floorMod(time, unit);
  }
}
