package dev.tieout.core.suite.reading;

import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.keys.Key;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import org.jspecify.annotations.Nullable;

/** A {@code window} block. It only gives {@code {{ window_start }}} its value. */
record Window(
    @Key("A label for readers; the suite's own SQL does the filtering.") @Nullable String column,
    @Key(value = "How long before now the window starts.", required = true, min = 1)
        @Nullable Duration lookback,
    @Key(
            value = "Fixed moves the start back to a whole minute, hour, day or week.",
            fallback = "sliding")
        Strategy strategy) {

  enum Strategy implements Labelled {
    SLIDING,
    FIXED
  }

  /** {@code writtenLookback} tells 14d, which starts at midnight, from 2w, on a Monday. */
  Instant start(Instant now, String writtenLookback) {
    Instant start = lookback == null ? now : now.minus(lookback);
    if (strategy == Strategy.SLIDING) {
      return start;
    }
    String written = writtenLookback.strip();
    if (written.endsWith("w")) {
      return start
          .truncatedTo(ChronoUnit.DAYS)
          .atZone(ZoneOffset.UTC)
          .with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY))
          .toInstant();
    } else if (written.endsWith("d")) {
      return start.truncatedTo(ChronoUnit.DAYS);
    }
    return start.truncatedTo(written.endsWith("h") ? ChronoUnit.HOURS : ChronoUnit.MINUTES);
  }
}
