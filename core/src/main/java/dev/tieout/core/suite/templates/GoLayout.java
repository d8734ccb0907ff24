package dev.tieout.core.suite.templates;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Prints a UTC instant in a Go layout, which shows how 2 January 2006, 15:04:05 would look. */
final class GoLayout {
  private static final Pattern TOKEN =
      Pattern.compile(
          "January|Jan|Monday|Mon|MST|2006|002|0[1-6]|15|_2(?!006)|[1-5]|PM|pm"
              + "|[Z-]07(?::?00)?|[.,](?:0{1,9}|9{1,9})(?!\\d)");

  private GoLayout() {}

  static String format(String layout, Instant instant) {
    ZonedDateTime time = instant.atZone(ZoneOffset.UTC);
    return TOKEN.matcher(layout).replaceAll(token -> format(token.group(), time));
  }

  private static String format(String token, ZonedDateTime time) {
    return switch (token) {
      case "January" -> print("MMMM", time);
      case "Jan" -> print("MMM", time);
      case "Monday" -> print("EEEE", time);
      case "Mon" -> print("EEE", time);
      case "2006" -> print("uuuu", time);
      case "06" -> print("uu", time);
      case "01" -> print("MM", time);
      case "1" -> print("M", time);
      case "002" -> print("DDD", time);
      case "02" -> print("dd", time);
      case "_2" -> print("ppd", time);
      case "2" -> print("d", time);
      case "15" -> print("HH", time);
      case "03" -> print("hh", time);
      case "3" -> print("h", time);
      case "04" -> print("mm", time);
      case "4" -> print("m", time);
      case "05" -> print("ss", time);
      case "5" -> print("s", time);
      case "PM" -> time.getHour() < 12 ? "AM" : "PM";
      case "pm" -> time.getHour() < 12 ? "am" : "pm";
      case "MST" -> "UTC";
      case "Z07", "Z0700", "Z07:00" -> "Z";
      case "-07", "-0700", "-07:00" -> "+00" + token.substring(3);
      default -> fraction(token, time);
    };
  }

  /** Zeros ask for that many digits; nines for at most that many. */
  private static String fraction(String token, ZonedDateTime time) {
    String digits = token.charAt(0) + print("S".repeat(token.length() - 1), time);
    return token.endsWith("0") ? digits : digits.replaceFirst("[.,]?0*$", "");
  }

  private static String print(String pattern, ZonedDateTime time) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);
  }
}
