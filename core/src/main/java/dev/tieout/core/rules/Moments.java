package dev.tieout.core.rules;

import static org.apache.commons.lang3.StringUtils.leftPad;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps as compared text. */
public final class Moments {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;

  private Moments() {}

  /** The nanoseconds in the last place of a fraction with this many digits. */
  public static int unitNanos(int fractionDigits) {
    return (int) Math.pow(10, 9 - fractionDigits);
  }

  public static String timestamp(LocalDateTime value, int fractionDigits) {
    return value.toLocalDate() + " " + time(value.toLocalTime().toNanoOfDay(), fractionDigits);
  }

  /** Six fraction digits, or nine where more are compared. Some engines allow over 24 hours. */
  public static String time(long nanos, int fractionDigits) {
    long seconds = Math.abs(nanos / NANOS_PER_SECOND);
    return (nanos < 0 ? "-" : "")
        + leftPad(Long.toString(seconds / 3600), 2, '0')
        + ":"
        + leftPad(Long.toString(seconds / 60 % 60), 2, '0')
        + ":"
        + leftPad(Long.toString(seconds % 60), 2, '0')
        + "."
        + leftPad(Long.toString(Math.abs(nanos % NANOS_PER_SECOND)), 9, '0')
            .substring(0, fractionDigits > 6 ? 9 : 6);
  }

  /** Reads compared text back; null for what no calendar holds, such as infinity. */
  public static @Nullable LocalDateTime parse(String text) {
    try {
      return text.indexOf(' ') < 0
          ? LocalDate.parse(text).atStartOfDay()
          : LocalDateTime.parse(text.replace(' ', 'T'));
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /**
   * The millisecond that a 300th of a second is printed as, if the fraction is one; else itself.
   */
  public static int tickAsMillisecond(int nanos) {
    int rest = nanos % 10_000_000;
    if (Math.abs(rest - 3_333_333) < 1000) {
      return nanos - rest + 3_000_000;
    }
    return Math.abs(rest - 6_666_667) < 1000 ? nanos - rest + 7_000_000 : nanos;
  }
}
