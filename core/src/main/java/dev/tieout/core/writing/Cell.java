package dev.tieout.core.writing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.Moments;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** One value, whole and unrounded, as a database gave it or is to get it. */
public sealed interface Cell {
  /** Gives the value as a database would. */
  void replay(ValueSink sink);

  /** The value in plain notation: ISO 8601 for times, and hex for bytes. */
  String text();

  static Cell of(String text) {
    return new Text(text.getBytes(UTF_8));
  }

  /** A sink that hands on each value as a cell. */
  static ValueSink sink(Consumer<Cell> cells) {
    return new CellSink(cells);
  }

  /** SQL's. */
  enum Null implements Cell {
    NULL;

    @Override
    public void replay(ValueSink sink) {
      sink.sqlNull();
    }

    @Override
    public String text() {
      return name();
    }
  }

  /** A decimal, an integer, or a boolean as 1 or 0. */
  record Exact(BigDecimal number) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      sink.decimal(number);
    }

    @Override
    public String text() {
      return number.toPlainString();
    }

    public boolean fitsLong() {
      return number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
    }
  }

  /** A double, or a single that was widened to one. */
  record Floating(double number, boolean single) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      if (single) {
        sink.single((float) number);
      } else {
        sink.floating(number);
      }
    }

    @Override
    public String text() {
      return single
          ? NumberOutput.toString((float) number, true)
          : NumberOutput.toString(number, true);
    }
  }

  /** In UTF-8, unless its database holds text that is not. */
  @SuppressWarnings("ArrayRecordComponent") // A cell can be too large to copy.
  record Text(byte[] bytes) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      sink.text(bytes, 0, bytes.length);
    }

    @Override
    public String text() {
      return new String(bytes, UTF_8);
    }

    public boolean isWellFormed() {
      return Arrays.equals(text().getBytes(UTF_8), bytes);
    }
  }

  /** Bytes. */
  @SuppressWarnings("ArrayRecordComponent")
  record Binary(byte[] bytes) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      sink.binary(bytes, 0, bytes.length);
    }

    @Override
    public String text() {
      return HexFormat.of().formatHex(bytes);
    }
  }

  /** A date's midnight, a wall clock, or an instant in UTC. */
  record Moment(LocalDateTime time) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      sink.moment(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
    }

    @Override
    public String text() {
      return text(true);
    }

    /** A year before the first is counted backwards, and the caller names the era. */
    public String text(boolean withTime) {
      int year = time.getYear() < 1 ? 1 - time.getYear() : time.getYear();
      return StringUtils.leftPad("" + year, 4, '0')
          + StringUtils.right(time.toLocalDate().toString(), "-01-31".length())
          + (withTime ? " " + new TimeOfDay(time.toLocalTime().toNanoOfDay()).text() : "");
    }
  }

  /** Some engines allow over 24 hours, and less than none. */
  record TimeOfDay(long nanos) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      sink.timeOfDay(nanos);
    }

    @Override
    public String text() {
      return StringUtils.stripEnd(StringUtils.stripEnd(Moments.time(nanos, 9), "0"), ".");
    }
  }

  /** A value outside its type's usual range, such as a zero date. */
  record Special(String text) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      sink.special(text);
    }
  }

  /** An array, a struct, a map or a set as JSON, which its database has to convert. */
  record Nested(String text) implements Cell {
    @Override
    public void replay(ValueSink sink) {
      of(text).replay(sink);
    }
  }
}
