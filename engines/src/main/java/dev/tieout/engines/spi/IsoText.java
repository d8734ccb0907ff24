package dev.tieout.engines.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.access.ValueSink;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.regex.Pattern;

/**
 * Reads dates and times from the text that databases print. Drivers pass them through the JVM's
 * time zone and calendar, and turn zero dates into NULL; text has none of those faults.
 */
public final class IsoText {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;
  private static final Pattern MIDNIGHT = Pattern.compile(" 00:00:00(\\.0*)?$");

  private final byte[] text;
  private int at;

  private IsoText(byte[] text) {
    this.text = text;
  }

  /** A date or a timestamp, such as {@code 2026-01-08 14:05:00.5} or {@code 0044-03-15 (BC)}. */
  public static void readMoment(byte[] text, ValueSink sink) {
    IsoText reader = new IsoText(text);
    int year = reader.number();
    int month = reader.skip('-') ? reader.number() : -1;
    int day = reader.skip('-') ? reader.number() : -1;
    boolean more = reader.skip(' ') || reader.skip('T');
    if (more && reader.skip('(') && reader.skip('B') && reader.skip('C') && reader.skip(')')) {
      year = 1 - year;
      more = reader.skip(' ');
    }
    long nanos = more ? reader.clock() : 0;
    boolean onCalendar =
        month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
    if (onCalendar && nanos >= 0 && reader.at == text.length) {
      long midnight = LocalDate.of(year, month, day).toEpochDay() * 86_400;
      sink.moment(midnight + nanos / NANOS_PER_SECOND, (int) (nanos % NANOS_PER_SECOND));
    } else {
      sink.special(MIDNIGHT.matcher(new String(text, UTF_8)).replaceFirst(""));
    }
  }

  /** A time of day, or one of MySQL's longer and negative spans. */
  public static void readTime(byte[] text, ValueSink sink) {
    IsoText reader = new IsoText(text);
    boolean negative = reader.skip('-');
    long nanos = reader.clock();
    if (nanos >= 0 && reader.at == text.length) {
      sink.timeOfDay(negative ? -nanos : nanos);
    } else {
      sink.special(new String(text, UTF_8));
    }
  }

  /** Nanoseconds since midnight; negative if no time stands here. */
  private long clock() {
    int hours = number();
    int minutes = skip(':') ? number() : -1;
    int seconds = skip(':') ? number() : -1;
    if (hours < 0 || minutes < 0 || seconds < 0) {
      return -1;
    }
    long nanos = (hours * 3600L + minutes * 60L + seconds) * NANOS_PER_SECOND;
    if (skip('.')) {
      for (long unit = NANOS_PER_SECOND / 10; unit > 0 && atDigit(); unit /= 10) {
        nanos += (text[at++] - '0') * unit;
      }
      // A picosecond that is left over makes the value equal only itself.
      while (atDigit() && text[at] == '0') {
        at++;
      }
    }
    return nanos;
  }

  /** Up to seven digits; negative if there are none. */
  private int number() {
    int end = Math.min(text.length, at + 7);
    int next = at;
    int value = 0;
    for (; next < end && text[next] >= '0' && text[next] <= '9'; next++) {
      value = value * 10 + text[next] - '0';
    }
    boolean none = next == at;
    at = next;
    return none ? -1 : value;
  }

  private boolean atDigit() {
    return at < text.length && text[at] >= '0' && text[at] <= '9';
  }

  private boolean skip(char expected) {
    boolean found = at < text.length && text[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
