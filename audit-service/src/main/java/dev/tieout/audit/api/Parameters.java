package dev.tieout.audit.api;

import dev.tieout.core.messages.Refusal;
import dev.tieout.core.suite.Durations;
import dev.tieout.core.verdict.Status;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads query parameters. An empty one is absent, and a malformed one is refused by name. */
final class Parameters {
  private static final int PAGE = 100;
  private static final int LARGEST_PAGE = 1000;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  private Parameters() {}

  static @Nullable String text(@Nullable String value) {
    return value == null || value.isEmpty() ? null : value;
  }

  static int limit(@Nullable String value) {
    return limit(value, PAGE, LARGEST_PAGE);
  }

  /** A larger limit gives the largest page, whose cursor leads on to the rest. */
  static int limit(@Nullable String value, int absent, int largest) {
    long limit = number("limit", value, absent);
    if (limit == 0) {
      throw new Refusal(400, "limit must be at least 1");
    }
    return (int) Math.min(limit, largest);
  }

  /** The cursor of a list that is newest first. */
  static long before(@Nullable String cursor) {
    return number("cursor", cursor, Long.MAX_VALUE);
  }

  static long number(String name, @Nullable String value, long absent) {
    String digits = text(value);
    if (digits == null) {
      return absent;
    }
    if (!digits.matches("\\d{1,18}")) {
      throw new Refusal(400, name + " must be a whole number, not '" + digits + "'");
    }
    return Long.parseLong(digits);
  }

  static Duration waitTime(@Nullable String value) {
    String text = text(value);
    return text == null
        ? Duration.ZERO
        : Durations.parse(text)
            .filter(wait -> !wait.isNegative() && wait.compareTo(LONGEST_WAIT) <= 0)
            .orElseThrow(
                () -> new Refusal(400, "wait must be like 60s and at most 5m, not '" + text + "'"));
  }

  static @Nullable Status runStatus(@Nullable String value) {
    List<Status> known = Arrays.stream(Status.values()).filter(s -> s != Status.SKIPPED).toList();
    String label = choice("status", value, known.stream().map(Status::label).toList());
    return known.stream().filter(status -> status.label().equals(label)).findAny().orElse(null);
  }

  static @Nullable String choice(String name, @Nullable String value, List<String> choices) {
    String text = text(value);
    if (text != null && !choices.contains(text)) {
      throw new Refusal(
          400, name + " must be one of " + String.join(", ", choices) + ", not '" + text + "'");
    }
    return text;
  }
}
