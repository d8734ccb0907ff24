package dev.tieout.core.suite;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The instants at which a schedule fires. Where the clocks change, a line that names its hours
 * loses no firing and repeats none, and a line for every hour keeps its rhythm.
 */
public final class Timetable {
  private static final Pattern FIVE_FIELDS = Pattern.compile("([\\w*,/-]+ ){4}[\\w*,/-]+");
  private static final int MAX_LENGTH = 500;

  private final ExecutionTime times;
  private final boolean everyHour;
  private final ZoneId zone;

  /** Reads a schedule that has no {@linkplain #problemOf problem}. */
  public Timetable(Schedule schedule) {
    String line = schedule.cron().toUpperCase(Locale.ROOT).replaceAll("[\\s\\h]+", " ").strip();
    if (line.length() > MAX_LENGTH || !FIVE_FIELDS.matcher(line).matches()) {
      throw new IllegalArgumentException(
          "must be five fields (minute, hour, day of month, month, day of week)"
              + " of numbers, names and * , - /, such as \"30 2 * * *\"");
    }
    times = parse(withSundayFirst(line));
    everyHour = line.split(" ", -1)[1].equals("*");
    zone = schedule.timeZone();
  }

  /** What is wrong with the cron line, in words for the user. */
  public static Optional<String> problemOf(Schedule schedule) {
    try {
      new Timetable(schedule).after(Instant.now());
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** The first firing that is later than the instant. */
  public Instant after(Instant instant) {
    return everyHour ? inRhythm(instant) : onTheClock(instant);
  }

  /** A skipped time fires as the clocks jump over it, and a repeated one on its first pass. */
  private Instant onTheClock(Instant after) {
    LocalDateTime clock = LocalDateTime.ofInstant(after, zone);
    while (true) {
      clock = nextMatch(clock);
      ZoneOffsetTransition change = zone.getRules().getTransition(clock);
      Instant firing =
          change != null && change.isGap() ? change.getInstant() : clock.atZone(zone).toInstant();
      if (firing.isAfter(after)) {
        return firing;
      }
    }
  }

  private Instant inRhythm(Instant after) {
    ZoneOffset offset = zone.getRules().getOffset(after);
    Instant firing = nextMatch(LocalDateTime.ofInstant(after, offset)).toInstant(offset);
    ZoneOffsetTransition change = zone.getRules().nextTransition(after);
    while (change != null && !firing.isBefore(change.getInstant())) {
      firing =
          nextMatch(change.getDateTimeAfter().minusSeconds(1)).toInstant(change.getOffsetAfter());
      change = zone.getRules().nextTransition(change.getInstant());
    }
    return firing;
  }

  // In UTC, so that the library's own rules for daylight saving time play no part.
  private LocalDateTime nextMatch(LocalDateTime clock) {
    return times
        .nextExecution(clock.withNano(0).atZone(ZoneOffset.UTC))
        .orElseThrow(() -> new IllegalArgumentException("names a day that never comes"))
        .toLocalDateTime();
  }

  /** The library takes Sunday for 7, from which no range rises. */
  private static String withSundayFirst(String line) {
    int days = line.lastIndexOf(' ');
    return line.substring(0, days) + line.substring(days).replaceAll("\\b(SUN|7)-(?!SUN|7)", "0-");
  }

  private static ExecutionTime parse(String line) {
    try {
      return ExecutionTime.forCron(
          new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX)).parse(line));
    } catch (RuntimeException e) {
      String reason =
          String.valueOf(e.getMessage()).replace("Failed to parse cron expression. ", "");
      throw new IllegalArgumentException("is not a cron line: " + reason, e);
    }
  }
}
