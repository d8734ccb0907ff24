package dev.tieout.core.explain;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Side;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** How many microseconds the target's times are later than the source's. */
record TimeShift(long micros) {

  /** Such as {@code 5 h 30 min later}. */
  String inWords() {
    Duration size = Duration.of(micros, ChronoUnit.MICROS).abs();
    StringJoiner words = new StringJoiner(" ");
    add(words, BigDecimal.valueOf(size.toDays()), "d");
    add(words, BigDecimal.valueOf(size.toHoursPart()), "h");
    add(words, BigDecimal.valueOf(size.toMinutesPart()), "min");
    add(words, BigDecimal.valueOf(Math.abs(micros % TimePair.MINUTE), 6), "s");
    return words.add(micros > 0 ? "later" : "earlier").toString();
  }

  /** The sides whose wall clocks could stand in a zone that undoes the shift, the target first. */
  List<Side> sidesToMove(ColumnPair column) {
    boolean ofAZone =
        micros % (15 * TimePair.MINUTE) == 0 && Math.abs(micros) <= 14 * TimePair.HOUR;
    if (!ofAZone || column.rule().form() != Rule.Form.TIMESTAMP || column.rule().movesClocks()) {
      return List.of();
    }
    return Stream.of(Side.TARGET, Side.SOURCE)
        .filter(side -> column.on(side).type().kind() != ColumnType.Kind.INSTANT)
        .toList();
  }

  /** Instants say where they stand, so no setting excuses a shift between them. */
  static boolean ofInstants(ColumnPair column) {
    return column.source().type().kind() == ColumnType.Kind.INSTANT
        && column.target().type().kind() == ColumnType.Kind.INSTANT;
  }

  /** The offset that undoes the shift on that side. */
  ZoneId offsetOf(Side side) {
    return ZoneOffset.ofTotalSeconds((int) (side.of(-micros, micros) / TimePair.SECOND));
  }

  private static void add(StringJoiner words, BigDecimal amount, String unit) {
    if (amount.signum() != 0) {
      words.add(Numbers.plain(amount) + " " + unit);
    }
  }
}
