package dev.tieout.core.suite;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as suites write them: {@code 90s}, {@code 1h30m}, {@code 14d}, {@code -30m}. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|h|d|w) ?");
  private static final List<String> UNITS = List.of("w", "d", "h", "m", "s", "ms");
  private static final long[] MILLIS = {604_800_000, 86_400_000, 3_600_000, 60_000, 1000, 1};
  private static final BigDecimal MAX_MILLIS = BigDecimal.valueOf(1000L * 365 * 86_400_000);

  private Durations() {}

  /** The duration, or nothing if the text is not one of at most a thousand years. */
  public static Optional<Duration> parse(String text) {
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    boolean negative = text.startsWith("-");
    int position = negative || text.startsWith("+") ? 1 : 0;
    BigDecimal millis = BigDecimal.ZERO;
    Matcher part = PART.matcher(text);
    do {
      if (!part.region(position, text.length()).lookingAt()) {
        return Optional.empty();
      }
      BigDecimal unit = BigDecimal.valueOf(MILLIS[UNITS.indexOf(part.group(2))]);
      millis = millis.add(new BigDecimal(part.group(1)).multiply(unit));
      position = part.end();
    } while (position < text.length());
    return millis.compareTo(MAX_MILLIS) > 0
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(negative ? -millis.longValue() : millis.longValue()));
  }

  /** The duration in the largest unit that divides it. */
  public static String format(Duration duration) {
    if (duration.isZero()) {
      return "0s";
    }
    int unit = 0;
    while (duration.toMillis() % MILLIS[unit] != 0) {
      unit++;
    }
    return duration.toMillis() / MILLIS[unit] + UNITS.get(unit);
  }
}
