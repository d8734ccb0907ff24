package dev.tieout.core.rules;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An interval as compared text: its months, its days and its time, each on its own. */
public final class Intervals {
  private static final String NUMBER = "[-+]?\\d{1,20}(?:\\.\\d{1,9})?";

  /** The standard's literal, of which only these fields can be told from their text. */
  private static final Pattern LITERAL =
      Pattern.compile(
          "interval '([^']*)' (?:(year|month|day|hour|minute|second)|year to month|(?:day|hour) to second)");

  private static final Pattern PART =
      Pattern.compile(
          "\\G *(?:(?<amount>%1$s) (?<unit>year|mon|day|hour|min|sec)(?:th|ute|ond)?s?"
                  .formatted(NUMBER)
              + "|(?<years>[-+]?\\d{1,20})-(?<months>\\d{1,2})"
              + "|(?<hours>[-+]?\\d{1,20}):(?<minutes>\\d{1,2}):(?<seconds>\\d{1,2}(?:\\.\\d{1,9})?)"
              + "|(?<days>[-+]?\\d{1,20})(?= [-+]?\\d+:))");

  private static final Pattern ONE_SIGN = Pattern.compile("-\\d+ \\d+:.*");

  private BigDecimal months = BigDecimal.ZERO;
  private BigDecimal days = BigDecimal.ZERO;
  private BigDecimal seconds = BigDecimal.ZERO;

  private Intervals() {}

  /** Text in no known form stays as it is, and so equals only itself. */
  public static String canonical(String printed) {
    return parse(printed).map(Intervals::text).orElse(printed);
  }

  /** The interval as PostgreSQL and DuckDB read it, whose amounts may not outgrow an integer. */
  public static String spelt(String printed) {
    return parse(printed)
        .map(
            sum -> {
              BigDecimal[] time = sum.seconds.divideAndRemainder(BigDecimal.valueOf(3600));
              return "%s months %s days %s hours %s seconds"
                  .formatted(
                      Numbers.plain(sum.months),
                      Numbers.plain(sum.days),
                      Numbers.plain(time[0]),
                      Numbers.plain(time[1]));
            })
        .orElse(printed);
  }

  /** The seconds of an interval that has no months and no days. */
  public static Optional<BigDecimal> seconds(String printed) {
    return parse(printed)
        .filter(sum -> sum.months.signum() == 0 && sum.days.signum() == 0)
        .map(sum -> sum.seconds);
  }

  private static Optional<Intervals> parse(String printed) {
    String text = printed.strip().toLowerCase(Locale.ROOT);
    Matcher literal = LITERAL.matcher(text);
    if (literal.matches()) {
      text = literal.group(1) + (literal.group(2) == null ? "" : " " + literal.group(2));
    }
    Intervals sum = new Intervals();
    int end = 0;
    // In "-3 04:05:06", but not after a year and month, the one sign is that of both parts.
    boolean negativeTime = ONE_SIGN.matcher(text).matches();
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      sum.add(part, negativeTime);
    }
    return end > 0 && end == text.length() ? Optional.of(sum) : Optional.empty();
  }

  public static String ofTime(long nanos) {
    Intervals time = new Intervals();
    time.seconds = BigDecimal.valueOf(nanos, 9);
    return time.text();
  }

  private void add(Matcher part, boolean negativeTime) {
    if (part.group("unit") != null) {
      add(part.group("unit"), part.group("amount"), false);
    } else if (part.group("days") != null) {
      add("day", part.group("days"), false);
    } else if (part.group("years") != null) {
      add("year", part.group("years"), false);
      add("mon", part.group("months"), part.group("years").startsWith("-"));
    } else {
      boolean negative = negativeTime || part.group("hours").startsWith("-");
      add("hour", part.group("hours"), negativeTime);
      add("min", part.group("minutes"), negative);
      add("sec", part.group("seconds"), negative);
    }
  }

  private void add(String unit, String digits, boolean negated) {
    BigDecimal amount = negated ? new BigDecimal(digits).negate() : new BigDecimal(digits);
    switch (unit) {
      case "year" -> months = months.add(amount.multiply(BigDecimal.valueOf(12)));
      case "mon" -> months = months.add(amount);
      case "day" -> days = days.add(amount);
      default ->
          seconds =
              seconds.add(
                  amount.multiply(
                      BigDecimal.valueOf(
                          unit.equals("hour") ? 3600 : unit.equals("min") ? 60 : 1)));
    }
  }

  private String text() {
    return Numbers.plain(months)
        + " months "
        + Numbers.plain(days)
        + " days "
        + Numbers.plain(seconds)
        + " seconds";
  }
}
