package dev.tieout.core.suite.templates;

import dev.tieout.core.suite.Durations;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The templates that read the run's clock. Days are those of UTC, on every machine. */
final class TimeTemplates {
  private static final Pattern EXPRESSION =
      Pattern.compile("(now|today|yesterday)(?:\\([\"']?(.*?)[\"']?\\))?(?: *- *(\\d.*))?");

  private TimeTemplates() {}

  static Optional<String> evaluate(String expression, Instant now) {
    Matcher parts = EXPRESSION.matcher(expression);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Instant today = now.truncatedTo(ChronoUnit.DAYS);
    Instant base =
        switch (parts.group(1)) {
          case "today" -> today;
          case "yesterday" -> today.minus(1, ChronoUnit.DAYS);
          default -> now;
        };
    String layout = Objects.requireNonNullElse(parts.group(2), "");
    boolean day = !parts.group(1).equals("now");
    return Durations.parse(Objects.requireNonNullElse(parts.group(3), "0"))
        .map(base::minus)
        .map(instant -> layout.isEmpty() ? print(instant, day) : GoLayout.format(layout, instant));
  }

  static String timestamp(Instant instant) {
    return instant.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static String print(Instant instant, boolean day) {
    return day && instant.equals(instant.truncatedTo(ChronoUnit.DAYS))
        ? LocalDate.ofInstant(instant, ZoneOffset.UTC).toString()
        : timestamp(instant);
  }
}
