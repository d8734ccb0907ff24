package dev.tieout.engines.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.access.Total;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Numbers;
import dev.tieout.engines.spi.IsoText;
import dev.tieout.engines.spi.ResultRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Reads a column's values as they are stored. A typed read would make 1 of 1.5 and 0 of any word;
 * here a value that does not fit its column is given as an SQL literal, and equals only itself.
 */
record StoredValues(ColumnType type) implements ResultRows.CellReader {
  private static final char UNDECODABLE = '\uFFFD';
  private static final Pattern WHOLE_DAY = Pattern.compile("[\\d-]+([ T]00:00:00(\\.0*)?)?");
  private static final Pattern WITH_OFFSET = Pattern.compile(".*:.*(Z|[+-]\\d\\d:\\d\\d)");

  @Override
  public void read(ResultSet row, int index, ValueSink sink) throws SQLException {
    Object value = row.getObject(index);
    if (value == null) {
      sink.sqlNull();
    } else if (value instanceof byte[] bytes) {
      blob(bytes, sink);
    } else if (value instanceof Double number) {
      real(number, sink);
    } else if (value instanceof Number number) {
      integer(number.longValue(), sink);
    } else {
      String text = value.toString();
      text(text, text.indexOf(UNDECODABLE) < 0 ? text.getBytes(UTF_8) : row.getBytes(index), sink);
    }
  }

  private void integer(long value, ValueSink sink) {
    if (type.numeric() || asStored()) {
      sink.exact(value, 0);
    } else {
      printed(Long.toString(value), sink);
    }
  }

  private void real(double value, ValueSink sink) {
    if (!Double.isFinite(value) || type.floating() || asStored()) {
      sink.floating(value);
    } else if (type.numeric() && (!type.whole() || value == Math.rint(value))) {
      sink.decimal(Numbers.shortest(value).stripTrailingZeros());
    } else {
      printed(Numbers.plain(Numbers.shortest(value)), sink);
    }
  }

  /** Columns such as JSON store a text that looks like a number as that number. */
  private void printed(String number, ValueSink sink) {
    if (holdsText()) {
      sink.text(number.getBytes(UTF_8), 0, number.length());
    } else if (type.kind() == Kind.BINARY) {
      misfit("(" + number + ")", sink); // bare digits would read as hex
    } else {
      misfit(number, sink);
    }
  }

  private void blob(byte[] bytes, ValueSink sink) {
    if (type.kind() == Kind.BINARY || asStored()) {
      sink.binary(bytes, 0, bytes.length);
    } else {
      misfit("x'" + HexFormat.of().formatHex(bytes) + "'", sink);
    }
  }

  private void text(String text, byte[] bytes, ValueSink sink) {
    if (holdsText()) {
      sink.text(bytes, 0, bytes.length);
    } else if (text.indexOf(UNDECODABLE) >= 0) {
      misfit("CAST(x'" + HexFormat.of().formatHex(bytes) + "' AS TEXT)", sink);
    } else if (type.kind() == Kind.TIME && text.indexOf(':') > 0) {
      IsoText.readTime(bytes, sink);
    } else if (type.kind() == Kind.TIMESTAMP && WITH_OFFSET.matcher(text).matches()) {
      instant(text, sink);
    } else if (isMoment(text)) {
      IsoText.readMoment(bytes, sink);
    } else {
      misfit(quoted(text), sink);
    }
  }

  /** The rule of a date would hide a time of day. */
  private boolean isMoment(String text) {
    return text.indexOf('-') > 0
        && (type.kind() == Kind.TIMESTAMP
            || (type.kind() == Kind.DATE && WHOLE_DAY.matcher(text).matches()));
  }

  private void instant(String text, ValueSink sink) {
    try {
      Instant instant = OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
      sink.moment(instant.getEpochSecond(), instant.getNano());
    } catch (DateTimeParseException e) {
      misfit(quoted(text), sink);
    }
  }

  private void misfit(String literal, ValueSink sink) {
    if (type.name().equals(Total.SUM_TYPE_NAME)) {
      throw new Failure("an SQLite column that is summed holds a value that is no number");
    }
    sink.special(literal);
  }

  private boolean asStored() {
    return type.equals(SqliteWrites.AS_STORED);
  }

  private boolean holdsText() {
    return type.textual() || type.kind() == Kind.JSON || type.kind() == Kind.OTHER;
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
