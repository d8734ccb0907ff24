package dev.tieout.report;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.SideReport;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.StringJoiner;

/** Numbers, times and constants as reports write them, the same in every locale. */
public final class Words {
  private Words() {}

  /** {@code 1,204}. */
  public static String number(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(Math.abs(count)));
    for (int index = digits.length() - 3; index > 0; index -= 3) {
      digits.insert(index, ',');
    }
    return (count < 0 ? "-" : "") + digits;
  }

  /** {@code 1 row}, {@code 1,204 rows}. */
  public static String count(long count, String noun) {
    if (count == 1) {
      return "1 " + noun;
    }
    boolean endsInY = noun.matches(".*[^aeiou]y");
    return number(count)
        + " "
        + (endsInY ? noun.substring(0, noun.length() - 1) + "ies" : noun + "s");
  }

  /** {@code 40 ms}, {@code 3.2 s}, {@code 4 min 10 s}, {@code 2 h 5 min}. */
  public static String duration(Duration time) {
    if (time.toSeconds() < 1) {
      return time.toMillis() + " ms";
    }
    if (time.toMinutes() < 1) {
      return time.toSeconds() + "." + time.toMillisPart() / 100 + " s";
    }
    return time.toHours() < 1
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : time.toHours() + " h " + time.toMinutesPart() + " min";
  }

  /** {@code missing in target}. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** {@code 1 of 9 columns, filtered rows only}; empty for all columns and all rows. */
  public static String of(Coverage.Extent extent) {
    StringJoiner words = new StringJoiner(", ");
    if (!extent.hasAllColumns()) {
      words.add(number(extent.compared()) + " of " + count(extent.columns(), "column"));
    }
    if (extent.orMore()) {
      words.add("not counting any that the user cannot see");
    }
    if (extent.rows() != Coverage.Rows.ALL) {
      words.add(extent.rows().label() + " rows only");
    }
    return words.toString();
  }

  /** {@code orders in db.example.com:5432/shop}, or the connection if no database was reached. */
  public static String of(SideReport side) {
    return side.subject() + " in " + requireNonNullElse(side.address(), side.connection());
  }

  /** What follows a tally of verdicts, of which this many are about less than a whole table. */
  public static String inPart(long verdicts) {
    return verdicts == 0 ? "" : "; " + number(verdicts) + " compared only in part";
  }

  /** {@code 2026-01-31 06:15}, in UTC. */
  public static String minute(Instant time) {
    return minute(time, ZoneOffset.UTC);
  }

  public static String minute(Instant time, ZoneId zone) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).format(time.atZone(zone));
  }
}
