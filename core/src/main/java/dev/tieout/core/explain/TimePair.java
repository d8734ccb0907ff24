package dev.tieout.core.explain;

import dev.tieout.core.compare.Change;
import dev.tieout.core.explain.Clue.Cause;
import dev.tieout.core.side.Side;
import java.util.List;

/** Finds times, in microseconds, that were shifted or have lost precision. */
record TimePair(long source, long target) implements ValuePair {
  static final long MILLISECOND = 1000;
  static final long SECOND = 1000 * MILLISECOND;
  static final long MINUTE = 60 * SECOND;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;

  static ValuePair of(Change change) {
    Long source = change.micros(Side.SOURCE);
    Long target = change.micros(Side.TARGET);
    return source == null || target == null ? UNEXPLAINED : new TimePair(source, target);
  }

  @Override
  public List<Clue> suggestions() {
    return List.of(
        Clue.onTarget(Cause.CUT_FRACTION, MILLISECOND),
        Clue.onTarget(Cause.CUT_FRACTION, SECOND),
        Clue.onTarget(Cause.SHIFTED, target - source),
        Clue.onTarget(Cause.ROUNDED_FRACTION, MILLISECOND),
        Clue.onTarget(Cause.ROUNDED_FRACTION, SECOND),
        Clue.onTarget(Cause.CUT_TIME, MINUTE),
        Clue.onTarget(Cause.CUT_TIME, DAY));
  }

  @Override
  public boolean fits(Clue clue) {
    long unit = clue.amount();
    if (clue.cause() == Cause.SHIFTED) {
      return target - source == unit;
    }
    long time = clue.cause() == Cause.ROUNDED_FRACTION ? source + unit / 2 : source;
    return target == time - Math.floorMod(time, unit);
  }
}
