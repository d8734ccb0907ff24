package dev.tieout.report.nights;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The dates and numbers in a text. */
final class Bounds {
  private static final Pattern BOUND =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)([T ]\\d\\d:[\\d:.]+)?|\\d{1,40}(\\.\\d{1,40})?");

  /** For runs that start at another hour, and for nights around midnight. */
  private static final int SPARE_DAYS = 2;

  private Bounds() {}

  /**
   * Whether the texts differ only in that bounds went forward, and no date by more than the time
   * that passed. A window that was made shorter does not qualify.
   */
  static boolean advanced(String before, String after, Duration passed) {
    if (!List.of(BOUND.split(before, -1)).equals(List.of(BOUND.split(after, -1)))) {
      return false;
    }
    List<MatchResult> old = BOUND.matcher(before).results().toList();
    List<MatchResult> now = BOUND.matcher(after).results().toList();
    for (int index = 0; index < old.size(); index++) {
      if (!advanced(old.get(index), now.get(index), passed)) {
        return false;
      }
    }
    return true;
  }

  private static boolean advanced(MatchResult before, MatchResult after, Duration passed) {
    if (before.group(1) == null && after.group(1) == null) {
      return new BigDecimal(before.group()).compareTo(new BigDecimal(after.group())) <= 0;
    }
    try {
      return before.group(1) != null
          && after.group(1) != null
          && before.group().compareTo(after.group()) <= 0
          && LocalDate.parse(before.group(1))
                  .until(LocalDate.parse(after.group(1)), ChronoUnit.DAYS)
              <= passed.toDays() + SPARE_DAYS;
    } catch (DateTimeParseException noDate) {
      return before.group().equals(after.group());
    }
  }
}
