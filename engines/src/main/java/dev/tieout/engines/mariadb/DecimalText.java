package dev.tieout.engines.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.access.ValueSink;
import java.math.BigDecimal;

/** Reads a decimal from its plain text, with no object for one that fits a long. */
public final class DecimalText {
  private static final int LONG_DIGITS = 18;

  private DecimalText() {}

  public static void read(byte[] text, ValueSink sink) {
    boolean negative = text[0] == '-';
    long unscaled = 0;
    int scale = 0;
    for (int at = negative ? 1 : 0; at < text.length; at++) {
      int digit = text[at] - '0';
      if (text[at] == '.') {
        scale = text.length - at - 1;
      } else if (digit >= 0 && digit <= 9 && at < LONG_DIGITS) {
        unscaled = unscaled * 10 + digit;
      } else {
        sink.decimal(new BigDecimal(new String(text, UTF_8)));
        return;
      }
    }
    sink.exact(negative ? -unscaled : unscaled, scale);
  }
}
