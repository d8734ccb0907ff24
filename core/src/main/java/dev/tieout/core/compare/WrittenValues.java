package dev.tieout.core.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.ColumnType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads a value that is held as text. Text that cannot be read equals only itself. */
public final class WrittenValues {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,10000}(\\.\\d{0,20000})?|\\.\\d{1,20000})([eE][-+]?\\d{1,4})?");
  private static final String CLOCK = "(\\d\\d):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9})0*)?)?";
  private static final Pattern MOMENT =
      Pattern.compile(
          "(?<date>\\d{4}-\\d\\d-\\d\\d)(?:[T ]"
              + CLOCK
              + " ?(?<offset>Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern TIME =
      Pattern.compile("(-)?" + CLOCK.replaceFirst("\\\\d\\\\d", "\\\\d{2,3}"));
  private static final Pattern HEX = Pattern.compile("\\\\x(?:[0-9a-f]{2})*+");
  private static final Pattern ESCAPED_BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
  private static final Pattern MIDNIGHT = Pattern.compile("[T ]00:00:00(\\.0*)?$");
  private static final Set<String> TRUE = Set.of("1", "t", "true", "y", "yes");
  private static final Set<String> FALSE = Set.of("0", "f", "false", "n", "no");

  private WrittenValues() {}

  /** {@code zone} is the one in which the sink takes wall clocks to stand. */
  public static void read(String text, Kind kind, @Nullable ZoneId zone, ValueSink sink) {
    switch (kind) {
      case BOOLEAN -> truth(text, sink);
      case BITS -> {
        if (StringUtils.containsOnly(text, "01")) {
          sink.decimal(new BigDecimal(new BigInteger("0" + text, 2)));
        } else {
          sink.special(text);
        }
      }
      case INTEGER, DECIMAL, SINGLE, DOUBLE -> number(text, kind, sink);
      case DATE, TIMESTAMP, INSTANT -> moment(text, zone, sink);
      case TIME -> time(text, sink);
      case BINARY -> {
        byte[] bytes = bytes(text);
        sink.binary(bytes, 0, bytes.length);
      }
      case TEXT, PADDED_TEXT, UUID, JSON, INTERVAL, NESTED, OTHER -> {
        byte[] bytes = text.getBytes(UTF_8);
        sink.text(bytes, 0, bytes.length);
      }
    }
  }

  private static void truth(String text, ValueSink sink) {
    String word = text.toLowerCase(Locale.ROOT);
    if (TRUE.contains(word) || FALSE.contains(word)) {
      sink.exact(TRUE.contains(word) ? 1 : 0, 0);
    } else {
      sink.special(text);
    }
  }

  private static void number(String text, Kind kind, ValueSink sink) {
    if (!NUMBER.matcher(text).matches()) {
      sink.special(text);
    } else if (kind == Kind.SINGLE) {
      sink.single(Float.parseFloat(text));
    } else if (kind == Kind.DOUBLE) {
      sink.floating(Double.parseDouble(text));
    } else {
      sink.decimal(new BigDecimal(text));
    }
  }

  private static void moment(String text, @Nullable ZoneId zone, ValueSink sink) {
    Matcher parts = MOMENT.matcher(text);
    try {
      if (!parts.matches()) {
        sink.special(text);
        return;
      }
      LocalDateTime clock =
          LocalDate.parse(parts.group("date")).atTime(LocalTime.ofNanoOfDay(nanos(parts)));
      if (parts.group("offset") != null) {
        clock =
            LocalDateTime.ofInstant(
                clock.toInstant(ZoneOffset.of(parts.group("offset"))),
                requireNonNullElse(zone, ZoneOffset.UTC));
      }
      sink.moment(clock.toEpochSecond(ZoneOffset.UTC), clock.get(ChronoField.NANO_OF_SECOND));
    } catch (DateTimeException offTheCalendar) {
      sink.special(MIDNIGHT.matcher(text).replaceFirst(""));
    }
  }

  private static void time(String text, ValueSink sink) {
    Matcher parts = TIME.matcher(text);
    if (parts.matches() && nanos(parts) >= 0) {
      sink.timeOfDay(parts.group(1) == null ? nanos(parts) : -nanos(parts));
    } else {
      sink.special(text);
    }
  }

  /** Of the clock in groups 2 to 5; negative if its minutes or seconds are too many. */
  private static long nanos(Matcher parts) {
    int minutes = NumberUtils.toInt(parts.group(3));
    int seconds = NumberUtils.toInt(parts.group(4));
    long whole = NumberUtils.toInt(parts.group(2)) * 3600L + minutes * 60L + seconds;
    return minutes > 59 || seconds > 59
        ? -1
        : TimeUnit.SECONDS.toNanos(whole)
            + Long.parseLong(StringUtils.rightPad(requireNonNullElse(parts.group(5), ""), 9, '0'));
  }

  /** In PostgreSQL's hex, or with each byte that is not printable as DuckDB escapes it. */
  public static byte[] bytes(String text) {
    if (HEX.matcher(text).matches()) {
      return HexFormat.of().parseHex(text, 2, text.length());
    }
    return ESCAPED_BYTE
        .matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(escape.group(1)))))
        .getBytes(ISO_8859_1);
  }
}
