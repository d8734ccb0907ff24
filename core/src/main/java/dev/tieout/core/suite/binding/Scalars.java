package dev.tieout.core.suite.binding;

import dev.tieout.core.connection.Secret;
import dev.tieout.core.json.Labelled;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Durations;
import dev.tieout.core.suite.KeyValue;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.NumericScale;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.core.suite.names.WrittenTime;
import dev.tieout.core.suite.names.Zones;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Gives text the type that its key declares. Quotes and letter case make no difference. */
final class Scalars {
  /** The former name of {@link Mode#ROW_CHECKSUM}. */
  static final String FULL = "full";

  private static final int MAX_DIGITS = 100;

  /** The text is not of the type. The message says what would be. */
  static final class InvalidException extends Exception {
    InvalidException(String expected) {
      super(expected, null, false, false);
    }
  }

  private Scalars() {}

  static boolean covers(Class<?> type) {
    return type == NumericScale.class
        || type == Cutoff.Lag.class
        || type == KeyValue.class
        || !(type.isRecord() || type == List.class || type == Map.class);
  }

  static Object parse(Class<?> type, String text, Key key, Path folder) throws InvalidException {
    String word = text.strip();
    if (type == String.class) {
      return text;
    } else if (type == Secret.class) {
      return Secret.of(text);
    } else if (type == boolean.class || type == Boolean.class) {
      return truth(word);
    } else if (type == int.class || type == Integer.class) {
      return (int) whole(word, key.min(), Math.min(key.max(), Integer.MAX_VALUE), "");
    } else if (type == long.class || type == Long.class) {
      return whole(word, key.min(), key.max(), "");
    } else if (type == BigDecimal.class) {
      return number(word)
          .filter(number -> number.compareTo(BigDecimal.valueOf(key.min())) >= 0)
          .orElseThrow(() -> new InvalidException(decimalExpected(word, key)));
    } else if (type == NumericScale.class) {
      return word.equalsIgnoreCase("exact")
          ? NumericScale.EXACT
          : NumericScale.ofPlaces((int) whole(word, 0, NumericScale.MAX_PLACES, ", or exact"));
    } else if (type == Duration.class) {
      return duration(word, key);
    } else if (type == Cutoff.Lag.class) {
      return lag(word);
    } else if (type == LocalDate.class) {
      return date(word);
    } else if (type == Instant.class) {
      return WrittenTime.parse(word).orElseThrow(() -> new InvalidException(WrittenTime.EXPECTED));
    } else if (type == ZoneId.class) {
      return zone(word);
    } else if (type == Path.class) {
      return path(word, folder);
    }
    return keyword(type, word);
  }

  /** The text that {@link #parse} reads back as the value, except that a secret is masked. */
  static String format(Object value) {
    if (value instanceof Labelled keyword) {
      return keyword.label();
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof Duration duration) {
      return Durations.format(duration);
    } else if (value instanceof NumericScale scale) {
      return scale.exact() ? "exact" : Integer.toString(scale.places());
    }
    return value.toString();
  }

  static List<String> keywords(Class<?> type) {
    return Arrays.stream(type.getEnumConstants()).map(Scalars::format).toList();
  }

  private static Object keyword(Class<?> type, String word) throws InvalidException {
    if (type == Mode.class && word.equalsIgnoreCase(FULL)) {
      return Mode.ROW_CHECKSUM;
    }
    for (Object constant : type.getEnumConstants()) {
      if (format(constant).equalsIgnoreCase(word)) {
        return constant;
      }
    }
    throw new InvalidException("one of " + String.join(", ", keywords(type)));
  }

  private static boolean truth(String word) throws InvalidException {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw new InvalidException("true or false");
    };
  }

  private static long whole(String word, long min, long max, String alternative)
      throws InvalidException {
    String range = max < Integer.MAX_VALUE ? "from " + min + " to " + max : "of at least " + min;
    BigDecimal number =
        number(word)
            .filter(found -> found.stripTrailingZeros().scale() <= 0)
            .filter(found -> found.compareTo(BigDecimal.valueOf(min)) >= 0)
            .orElseThrow(() -> new InvalidException("a whole number " + range + alternative));
    if (number.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw new InvalidException("a whole number from " + min + " to " + max + alternative);
    }
    return number.longValue();
  }

  private static Optional<BigDecimal> number(String word) {
    if (word.length() > MAX_DIGITS) {
      return Optional.empty();
    }
    try {
      return Optional.of(new BigDecimal(word.replace("_", "")))
          .filter(number -> Math.abs((long) number.scale()) <= MAX_DIGITS / 2)
          .map(number -> number.setScale(Math.max(0, number.scale()), RoundingMode.UNNECESSARY));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static String decimalExpected(String word, Key key) {
    return word.endsWith("%")
        ? "a fraction (0.001 is 0.1%)"
        : "a number of at least " + key.min() + ", written like 1.5";
  }

  private static Duration duration(String word, Key key) throws InvalidException {
    String kind = key.min() > 0 ? "a positive duration" : "a duration";
    return Durations.parse(word)
        .filter(duration -> duration.toMillis() >= key.min())
        .orElseThrow(() -> new InvalidException(kind + " such as 90s, 5m, 2h, 14d or 1w"));
  }

  private static Cutoff.Lag lag(String word) throws InvalidException {
    if (number(word).isPresent()) {
      return new Cutoff.Lag(null, whole(word, 0, Long.MAX_VALUE, ", or a duration such as 48h"));
    }
    return Durations.parse(word)
        .filter(time -> !time.isNegative())
        .map(time -> new Cutoff.Lag(time, null))
        .orElseThrow(
            () -> new InvalidException("a duration such as 48h or 7d, or a number of rows"));
  }

  private static LocalDate date(String word) throws InvalidException {
    try {
      return LocalDate.parse(word);
    } catch (DateTimeParseException e) {
      throw new InvalidException("a date written year first, such as 2027-01-31");
    }
  }

  private static ZoneId zone(String word) throws InvalidException {
    return Zones.parse(word).orElseThrow(() -> new InvalidException(Zones.EXPECTED));
  }

  private static Path path(String word, Path folder) throws InvalidException {
    try {
      return folder.resolve(word).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new InvalidException("the path of a file");
    }
  }
}
