package dev.tieout.core.compare;

import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Intervals;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Uuids;
import dev.tieout.core.suite.KeyValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a key as people write it: {@code 42} for 42.00, or a timestamp without its fraction. */
public final class WrittenKey {
  private static final int MAX_NUMBER_LENGTH = 100;

  private WrittenKey() {}

  /** Null unless exactly the key's columns are given. */
  public static @Nullable List<@Nullable String> comparedText(
      Map<String, KeyValue> written, List<ColumnPair> keys) {
    Map<String, KeyValue> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(written);
    List<@Nullable String> texts = new ArrayList<>();
    for (ColumnPair key : keys) {
      KeyValue value = written.getOrDefault(key.name(), anyCase.get(key.name()));
      if (value == null) {
        return null;
      }
      texts.add(value.text() == null ? null : comparedText(value.text(), key.rule()));
    }
    return written.size() == keys.size() ? texts : null;
  }

  /** Nothing is rounded or cut, or the entry would accept a row that it does not name. */
  private static String comparedText(String text, Rule rule) {
    return switch (rule.form()) {
      case PLACES, SIGNIFICANT, FLOAT, EXACT -> number(text, rule);
      case TIMESTAMP -> timestamp(text, rule);
      case TIME -> text.matches("\\d+:\\d\\d:\\d\\d") ? text + ".000000" : text;
      case UUID -> Uuids.canonical(text);
      case INTERVAL -> Intervals.canonical(text);
      case BINARY -> text.toLowerCase(Locale.ROOT);
      case DAY, AS_WRITTEN, TEXT, JSON, PRINTED -> text;
    };
  }

  private static String number(String text, Rule rule) {
    String digits =
        switch (text.toLowerCase(Locale.ROOT)) {
          case "true" -> "1";
          case "false" -> "0";
          default -> text;
        };
    if (digits.length() > MAX_NUMBER_LENGTH || !digits.matches("[-+]?\\d+(\\.\\d+)?")) {
      return text;
    }
    BigDecimal number = new BigDecimal(digits).stripTrailingZeros();
    return rule.form() == Rule.Form.PLACES && number.scale() <= rule.precision()
        ? number.setScale(rule.precision(), RoundingMode.UNNECESSARY).toPlainString()
        : number.toPlainString();
  }

  private static String timestamp(String text, Rule rule) {
    String iso = text.replace(' ', 'T');
    try {
      LocalDateTime time =
          iso.matches(".*T.*[Z+-].*")
              ? LocalDateTime.ofInstant(OffsetDateTime.parse(iso).toInstant(), ZoneOffset.UTC)
              : Moments.parse(text.replace('T', ' '));
      return time == null
              || time.toLocalTime().toNanoOfDay() % Moments.unitNanos(rule.precision()) != 0
          ? text
          : Moments.timestamp(time, rule.precision());
    } catch (DateTimeParseException e) {
      return text;
    }
  }
}
