package dev.tieout.core.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.catalog.Schema;
import dev.tieout.core.compare.WrittenValues;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Intervals;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.Uuids;
import dev.tieout.core.side.Side;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.Write;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Turns a source's value into the one that the target column has to hold to equal it. */
record Conversion(ColumnPair pair, TargetColumn column) {
  private static final Pattern HEX = Pattern.compile("(?:[0-9a-f]{2})*+");
  private static final int UUID_LENGTH = 36;

  /** Where the column cannot hold an equal value, the result is the nearest, and differs. */
  Cell of(Cell source) {
    Cell cell = understood(source);
    if (cell instanceof Cell.Null) {
      boolean mayBeEmpty = rule().allows(Rule.Leniency.EMPTY_AS_NULL) && type().textual();
      return mayBeEmpty && !column.mayBeNull() ? Cell.of("") : cell;
    }
    if (cell instanceof Cell.Special special) {
      return special(special);
    }
    return switch (rule().form()) {
      case PLACES, SIGNIFICANT, FLOAT, EXACT, AS_WRITTEN -> number(cell);
      case DAY, TIMESTAMP -> cell instanceof Cell.Moment moment ? moment(moment.time()) : cell;
      case TIME -> cell instanceof Cell.TimeOfDay time ? time(time.nanos()) : cell;
      case INTERVAL -> interval(cell);
      case UUID -> uuid(cell);
      case JSON ->
          type().kind() == Kind.NESTED || type().isSet() ? new Cell.Nested(cell.text()) : cell;
      case PRINTED -> printed(cell);
      case TEXT -> label(cell);
      case BINARY -> cell;
    };
  }

  /** Without the padding of a CHAR, and read as what the rule takes it for. */
  private Cell understood(Cell source) {
    if (!(source instanceof Cell.Text text) || !text.isWellFormed()) {
      return source;
    }
    Kind kind = pair.source().type().kind();
    String written =
        pair.either(Kind.PADDED_TEXT) ? StringUtils.stripEnd(text.text(), " ") : text.text();
    boolean bits = kind == Kind.BITS && rule().numeric() && type().kind() != Kind.BITS;
    if (!bits && !pair.parses(Side.SOURCE)) {
      return pair.either(Kind.PADDED_TEXT) ? Cell.of(written) : source;
    }
    written = rule().allows(Rule.Leniency.TRIM) ? written.strip() : written;
    if (written.isEmpty() && rule().allows(Rule.Leniency.EMPTY_AS_NULL)) {
      return Cell.Null.NULL;
    }
    List<Cell> read = new ArrayList<>();
    WrittenValues.read(written, bits ? kind : type().kind(), null, Cell.sink(read::add));
    return read.get(0);
  }

  private Cell special(Cell.Special cell) {
    if (cell.text().equals("0000-00-00")
        && rule().allows(Rule.Leniency.ZERO_DATE_AS_NULL)
        && column.mayBeNull()) {
      return Cell.Null.NULL;
    }
    return type().floating() && cell.text().matches("NaN|-?Infinity")
        ? new Cell.Floating(Double.parseDouble(cell.text()), type().kind() == Kind.SINGLE)
        : cell;
  }

  private Cell number(Cell cell) {
    if (type().kind() == Kind.BITS) {
      return bits(cell);
    }
    if (type().floating()) {
      // Through its shortest text, since widening a single would invent digits.
      boolean single = type().kind() == Kind.SINGLE;
      return new Cell.Floating(
          single ? Float.parseFloat(cell.text()) : Double.parseDouble(cell.text()), single);
    }
    BigDecimal number = Numbers.parse(cell.text());
    if (number == null) {
      return new Cell.Special(cell.text());
    }
    number = cell instanceof Cell.Floating ? number.stripTrailingZeros() : number;
    if (type().textual()) {
      boolean inWords = pair.source().type().kind() == Kind.BOOLEAN && holds("false".length());
      return Cell.of(inWords ? String.valueOf(number.signum() != 0) : number.toPlainString());
    }
    int places = Math.max(0, number.scale());
    return new Cell.Exact(
        number.setScale(
            Math.min(places, requireNonNullElse(type().places(), places)), RoundingMode.HALF_UP));
  }

  /** A string of fixed width takes no shorter one. */
  private Cell bits(Cell cell) {
    BigDecimal number = cell instanceof Cell.Text ? null : Numbers.parse(cell.text());
    String bits = number == null ? cell.text() : number.toBigInteger().toString(2);
    boolean fixed = column.sqlType().startsWith("bit(");
    if (fixed || !holds(bits.length())) {
      bits =
          StringUtils.leftPad(
              StringUtils.stripStart(bits, "0"),
              column.limit().map(BigInteger::intValue).orElse(1),
              '0');
    }
    return Cell.of(bits);
  }

  private Cell moment(LocalDateTime source) {
    LocalDateTime time =
        source
            .atZone(requireNonNullElse(rule().sourceZone(), ZoneOffset.UTC))
            .withZoneSameInstant(requireNonNullElse(rule().targetZone(), ZoneOffset.UTC))
            .toLocalDateTime();
    if (type().textual()) {
      return Cell.of(new Cell.Moment(time).text(pair.source().type().kind() != Kind.DATE));
    }
    return new Cell.Moment(
        type().kind() == Kind.DATE
            ? time.toLocalDate().atStartOfDay()
            : time.withNano((int) cut(time.get(ChronoField.NANO_OF_SECOND))));
  }

  private Cell time(long nanos) {
    return type().textual()
        ? Cell.of(new Cell.TimeOfDay(nanos).text())
        : new Cell.TimeOfDay(cut(nanos));
  }

  /** The rules cut a time, where a database would round it. */
  private long cut(long nanos) {
    return nanos - nanos % Moments.unitNanos(Math.min(9, type().fractionDigits()));
  }

  private Cell interval(Cell cell) {
    if (type().kind() != Kind.TIME) {
      return Cell.of(Intervals.spelt(cell.text()));
    }
    return Intervals.seconds(cell.text())
        .map(seconds -> time(seconds.movePointRight(9).longValue()))
        .orElse(new Cell.Special(cell.text()));
  }

  private Cell uuid(Cell cell) {
    String uuid = Uuids.canonical(cell.text());
    String bare = uuid.replace("-", "");
    if (type().kind() == Kind.BINARY) {
      return printed(Cell.of(bare));
    }
    return Cell.of(type().textual() && !holds(UUID_LENGTH) ? bare : uuid);
  }

  /** An enumeration may take another spelling of a label, and keeps its own. */
  private Cell label(Cell cell) {
    List<String> labels = column.field() == null ? List.of() : column.field().labels();
    return labels.isEmpty() || labels.contains(cell.text())
        ? cell
        : labels.stream()
            .filter(cell.text().stripTrailing()::equalsIgnoreCase)
            .findFirst()
            .map(Cell::of)
            .orElse(cell);
  }

  /** Bytes are compared as their hex, and a number's column keeps no leading zero. */
  private Cell printed(Cell cell) {
    Integer places = type().places();
    boolean numeric = type().numeric() && type().kind() != Kind.BOOLEAN;
    if (numeric
        && places != null
        && cell instanceof Cell.Text
        && !cell.text().matches("(?s).*[eE].*")) {
      BigDecimal number = Numbers.parse(cell.text().strip());
      if (number != null) {
        return Cell.of(number.setScale(places, RoundingMode.HALF_UP).toPlainString());
      }
    }
    if (type().kind() != Kind.BINARY) {
      return cell instanceof Cell.Binary ? Cell.of(cell.text()) : cell;
    }
    return new Cell.Binary(
        HEX.matcher(cell.text()).matches()
            ? HexFormat.of().parseHex(cell.text())
            : cell.text().getBytes(UTF_8));
  }

  private boolean holds(int length) {
    return column.limit().map(limit -> limit.intValue() >= length).orElse(true);
  }

  /**
   * Whether the column's declaration rules the value out. It explains an error, and prevents none.
   */
  static boolean isRuledOut(Write.Held value) {
    TargetColumn column = value.column();
    Schema.Field field = column.field();
    Cell cell = value.cell();
    if (cell instanceof Cell.Null || field == null) {
      return !column.mayBeNull();
    }
    if (!field.labels().isEmpty()) {
      return !field.labels().contains(cell.text());
    }
    BigInteger size = BigInteger.ZERO;
    if (cell instanceof Cell.Exact exact) {
      size = exact.number().toBigInteger();
    } else if (cell instanceof Cell.Binary binary) {
      size = BigInteger.valueOf(binary.bytes().length);
    } else if (column.type().textual()) {
      size = BigInteger.valueOf(cell.text().codePoints().count());
    }
    BigInteger magnitude = size.signum() < 0 ? size.not() : size;
    return (size.signum() < 0 && field.type().unsigned())
        || column.limit().filter(limit -> magnitude.compareTo(limit) > 0).isPresent();
  }

  private Rule rule() {
    return pair.rule();
  }

  private ColumnType type() {
    return column.type();
  }
}
