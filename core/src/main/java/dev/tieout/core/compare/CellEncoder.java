package dev.tieout.core.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.access.ValueSink;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Intervals;
import dev.tieout.core.rules.JsonText;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Rule.Form;
import dev.tieout.core.rules.Rule.Leniency;
import dev.tieout.core.rules.Uuids;
import dev.tieout.core.side.Side;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The reference implementation of the rules: turns one column's values into cells. A value that
 * fits a long is always stored as one, so equal values have equal bytes.
 */
final class CellEncoder implements ValueSink {
  private static final int LONG_DIGITS = 18;
  private static final long[] TENS = LongStream.iterate(1, n -> n * 10).limit(19).toArray();
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long MAX_SECONDS_AS_MICROS = Long.MAX_VALUE / 1_000_000 - 1;
  static final String ZERO_DATE = "0000-00-00";

  private final RowBuffer row;
  private final Rule rule;
  private final Form form;
  private final int precision;
  private final int unitNanos;
  private final @Nullable ZoneId zone;
  private final boolean padded;
  private final boolean inTicks;
  private final boolean ofDates;

  /** Whether the type claims no digit past the rule's. A value that has one then keeps it. */
  private final boolean dropsNothing;

  private final boolean emptyAsNull;
  private final boolean rewritesText;

  /** What its text is read as; null where it is compared as text. */
  private final ColumnType.@Nullable Kind written;

  private final JsonText.Elements elements;
  private int refusedLength = Integer.MAX_VALUE;

  CellEncoder(RowBuffer row, ColumnPair pair, Side side) {
    this.row = row;
    this.rule = pair.rule();
    this.form = rule.form();
    this.precision = rule.precision();
    this.unitNanos = Moments.unitNanos(precision);
    this.zone = rule.zone(side);
    this.inTicks = pair.inTicks();
    ColumnType type = pair.on(side).type();
    ColumnType.Kind other = pair.on(side.other()).type().kind();
    this.written =
        type.kind() == ColumnType.Kind.BITS && rule.numeric()
            ? type.kind()
            : !pair.parses(side)
                ? null
                : rule.numeric() && other != ColumnType.Kind.BOOLEAN
                    ? ColumnType.Kind.DECIMAL
                    : other;
    this.elements =
        rule.parts().isEmpty() ? JsonText.Elements.UNTYPED : new TypedElements(pair, side);
    this.ofDates = type.kind() == ColumnType.Kind.DATE || written == ColumnType.Kind.DATE;
    Integer claimed = type.places();
    this.dropsNothing = claimed != null && claimed <= precision && !rule.configured();
    this.padded = rule.allows(Leniency.PADDING);
    this.emptyAsNull = rule.allows(Leniency.EMPTY_AS_NULL);
    this.rewritesText =
        form == Form.JSON
            || form == Form.INTERVAL
            || (form == Form.UUID && pair.on(side).type().textual())
            || rule.allows(Leniency.TRIM)
            || rule.allows(Leniency.IGNORE_CASE);
  }

  CellEncoder refusing(int length) {
    refusedLength = length;
    return this;
  }

  /** The compared text of the cell at the offset. */
  static @Nullable String decode(Row row, int offset, Rule rule) {
    if (row.bytes[offset] == Row.NULL) {
      return null;
    }
    if (row.bytes[offset] == Row.TEXT) {
      return new String(row.bytes, offset + 3, row.cellEnd(offset) - offset - 3, UTF_8);
    }
    long value = row.longAt(offset);
    if (rule.form() == Form.DAY) {
      return LocalDate.ofEpochDay(value).toString();
    }
    if (rule.form() == Form.TIME) {
      return Moments.time(value, rule.precision());
    }
    if (rule.form() == Form.TIMESTAMP) {
      int nanos = Math.floorMod(value, 1_000_000) * 1000;
      return timestampText(Math.floorDiv(value, 1_000_000), nanos, rule.precision());
    }
    return BigDecimal.valueOf(value, rule.precision()).toPlainString();
  }

  @Override
  public void sqlNull() {
    row.addNull();
  }

  @Override
  public void exact(long unscaled, int scale) {
    int shift = precision - scale;
    if (form == Form.PLACES
        && shift >= 0
        && shift < LONG_DIGITS
        && unscaled < TENS[LONG_DIGITS - shift]
        && unscaled > -TENS[LONG_DIGITS - shift]) {
      row.addLong(unscaled * TENS[shift]);
    } else {
      decimal(BigDecimal.valueOf(unscaled, scale));
    }
  }

  @Override
  public void decimal(BigDecimal value) {
    if (form == Form.PLACES
        && dropsNothing
        && value.scale() > precision
        && value.stripTrailingZeros().scale() > precision) {
      row.addText(Numbers.plain(value));
    } else if (form == Form.PLACES) {
      BigDecimal rounded = value.setScale(precision, RoundingMode.HALF_UP);
      BigInteger unscaled = rounded.unscaledValue();
      if (unscaled.bitLength() < Long.SIZE) {
        row.addLong(unscaled.longValue());
      } else {
        row.addText(rounded.toPlainString());
      }
    } else if (form == Form.FLOAT) {
      row.addText(
          Numbers.plain(
              precision == Numbers.SINGLE_DIGITS
                  ? Numbers.asSingle(value)
                  : Numbers.asDouble(value)));
    } else if (form != Form.SIGNIFICANT) {
      row.addText(form == Form.AS_WRITTEN ? value.toPlainString() : Numbers.plain(value));
    } else if (value.signum() == 0 || isNormal(value.doubleValue())) {
      floating(value.doubleValue());
    } else {
      significant(value);
    }
  }

  @Override
  public void single(float value) {
    // Widening invents digits, which a rule past a single's precision would see.
    boolean finer = form == Form.SIGNIFICANT && precision > Numbers.SINGLE_DIGITS;
    if (form == Form.FLOAT && Float.isFinite(value)) {
      row.addText(Numbers.plain(Numbers.shortestSingle(value)));
    } else if ((form == Form.PLACES || finer) && Float.isFinite(value)) {
      decimal(Numbers.shortestSingle(value));
    } else {
      floating(value);
    }
  }

  @Override
  public void floating(double value) {
    if (!Double.isFinite(value)) {
      special(Double.toString(value));
    } else if (form == Form.FLOAT) {
      decimal(Numbers.significant(value));
    } else if (form != Form.SIGNIFICANT) {
      decimal(Numbers.shortest(value));
    } else if (precision == Numbers.SINGLE_DIGITS && fitsSingle(value)) {
      // A single is copied to a double by widening or through its text. Narrowing undoes both.
      significant(
          Numbers.significant(Numbers.shortestSingle((float) value), (float) value, precision));
    } else {
      significant(Numbers.significant(Numbers.shortest(value), value, precision));
    }
  }

  @Override
  public void text(byte[] bytes, int offset, int length) {
    admit(length);
    int size = length;
    while (padded && size > 0 && bytes[offset + size - 1] == ' ') {
      size--;
    }
    if (written != null) {
      parse(new String(bytes, offset, size, UTF_8), written);
    } else if (rewritesText) {
      byte[] rewritten = rewrite(new String(bytes, offset, size, UTF_8)).getBytes(UTF_8);
      addText(rewritten, 0, rewritten.length);
    } else {
      addText(bytes, offset, size);
    }
  }

  @Override
  public void binary(byte[] bytes, int offset, int length) {
    admit(length);
    if (form == Form.UUID && length == Uuids.BYTES) {
      row.addText(Uuids.canonical(HexFormat.of().formatHex(bytes, offset, offset + length)));
    } else {
      row.addBinary(bytes, offset, length);
    }
  }

  @Override
  public void moment(long epochSecond, int nanos) {
    if (ofDates && (nanos != 0 || epochSecond % SECONDS_PER_DAY != 0)) {
      // Some databases keep a time of day in what their driver calls a date.
      row.addText(timestampText(epochSecond, nanos, 9));
      return;
    }
    if (form == Form.DAY) {
      row.addLong(Math.floorDiv(epochSecond, SECONDS_PER_DAY));
      return;
    }
    long second =
        zone == null
            ? epochSecond
            : LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC)
                .atZone(zone)
                .toEpochSecond();
    int fraction = inTicks ? Moments.tickAsMillisecond(nanos) : nanos;
    int cut = fraction - fraction % unitNanos;
    if (dropsNothing && cut != fraction) {
      row.addText(timestampText(second, fraction, 9));
      return;
    }
    if (cut % 1000 == 0 && Math.abs(second) < MAX_SECONDS_AS_MICROS) {
      row.addLong(second * 1_000_000 + cut / 1000);
    } else {
      row.addText(timestampText(second, cut, precision));
    }
  }

  @Override
  public void timeOfDay(long nanos) {
    if (form == Form.INTERVAL) {
      row.addText(Intervals.ofTime(nanos));
    } else {
      row.addLong(nanos - nanos % unitNanos);
    }
  }

  @Override
  public void special(String printed) {
    if (printed.equals(ZERO_DATE) && rule.allows(Leniency.ZERO_DATE_AS_NULL)) {
      row.addNull();
    } else {
      row.addText(printed);
    }
  }

  private void admit(int length) {
    if (length >= refusedLength) {
      throw new Failure(Failure.Kind.TOO_WIDE, "a value is too long to be read beside other tasks");
    }
  }

  private void parse(String given, ColumnType.Kind kind) {
    String text = rule.allows(Leniency.TRIM) ? given.strip() : given;
    if (text.isEmpty() && emptyAsNull) {
      row.addNull();
    } else {
      WrittenValues.read(text, kind, zone, this);
    }
  }

  private void addText(byte[] bytes, int offset, int size) {
    if (size == 0 && emptyAsNull) {
      row.addNull();
    } else {
      row.addText(bytes, offset, size);
    }
  }

  private String rewrite(String given) {
    if (form == Form.JSON) {
      return JsonText.canonical(given, elements, rule.allows(Leniency.ANY_ORDER));
    }
    if (form == Form.INTERVAL) {
      return Intervals.canonical(given);
    }
    String text = rule.allows(Leniency.TRIM) ? given.strip() : given;
    text = form == Form.UUID ? Uuids.canonical(text) : text;
    return rule.allows(Leniency.IGNORE_CASE) ? ComparedText.caseFolded(text) : text;
  }

  private void significant(BigDecimal value) {
    row.addText(Numbers.plain(Numbers.significant(value, precision)));
  }

  private static boolean isNormal(double value) {
    return Double.isFinite(value) && Math.abs(value) >= Double.MIN_NORMAL;
  }

  private static boolean fitsSingle(double value) {
    return Math.abs(value) >= Float.MIN_NORMAL && Math.abs(value) <= Float.MAX_VALUE;
  }

  private static String timestampText(long second, int nanos, int precision) {
    return Moments.timestamp(LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC), precision);
  }
}
