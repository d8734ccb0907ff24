package dev.tieout.core.standing;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Whole nights, both ends included. A night is the day, in UTC, on which a run started.
 *
 * @param since null to start at the first night that has a run
 */
public record Period(@Nullable LocalDate since, LocalDate until) {
  private static final int MOST_YEARS = 30;

  /**
   * Reads the ends as users write them; an empty one is absent. A period ends today at the latest.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Period parse(@Nullable String since, @Nullable String until, Instant now) {
    LocalDate today = nightOf(now);
    LocalDate first = day("since", since, today);
    LocalDate asked = day("until", until, today);
    LocalDate last = asked == null || asked.isAfter(today) ? today : asked;
    if (first != null && first.isAfter(last)) {
      throw new IllegalArgumentException("since is after the last night, " + last);
    }
    return new Period(first, last);
  }

  public static LocalDate nightOf(Instant start) {
    return LocalDate.ofInstant(start, ZoneOffset.UTC);
  }

  public static long nights(LocalDate first, LocalDate last) {
    return ChronoUnit.DAYS.between(first, last) + 1;
  }

  private static @Nullable LocalDate day(String name, @Nullable String text, LocalDate today) {
    if (text == null || text.isBlank()) {
      return null;
    }
    try {
      LocalDate day = LocalDate.parse(text.strip());
      if (day.isBefore(today.minusYears(MOST_YEARS))) {
        throw new IllegalArgumentException(name + " is over " + MOST_YEARS + " years ago");
      }
      return day;
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          name + " must be a day like 2026-01-31, not '" + text + "'", e);
    }
  }
}
