package dev.tieout.core.explain;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.side.Side;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How many microseconds the target's times are later than the source's. */
record TimeShift(long micros) {
  /** The zones that keep one offset all year, and not in whole hours, by their minutes. */
  private static final Map<Long, String> ODD_ZONES =
      Map.of(
          270L, "Asia/Kabul",
          330L, "Asia/Kolkata",
          345L, "Asia/Kathmandu",
          390L, "Asia/Yangon",
          570L, "Australia/Darwin");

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

  /** The time zone that undoes the shift, for a side that holds wall clocks. */
  @Nullable String setting(ColumnPair column) {
    if (column.rule().form() != Rule.Form.TIMESTAMP || column.rule().movesClocks()) {
      return null;
    }
    for (Side side : List.of(Side.TARGET, Side.SOURCE)) {
      String zone = zoneAt(side.of(-micros, micros));
      if (zone != null && column.on(side).type().kind() == ColumnType.Kind.TIMESTAMP) {
        return side + "_time_zone: " + zone;
      }
    }
    return null;
  }

  private static @Nullable String zoneAt(long offset) {
    if (offset % TimePair.HOUR != 0) {
      return offset % TimePair.MINUTE == 0 ? ODD_ZONES.get(offset / TimePair.MINUTE) : null;
    }
    // These names count westwards: Etc/GMT-2 is two hours ahead of UTC.
    long hours = offset / TimePair.HOUR;
    return hours < -12 || hours > 14 ? null : "Etc/GMT" + (hours > 0 ? "-" : "+") + Math.abs(hours);
  }

  private static void add(StringJoiner words, BigDecimal amount, String unit) {
    if (amount.signum() != 0) {
      words.add(Numbers.plain(amount) + " " + unit);
    }
  }
}
