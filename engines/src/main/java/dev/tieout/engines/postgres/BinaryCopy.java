package dev.tieout.engines.postgres;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.ValueSink;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.engines.spi.Session;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/**
 * Reads a query through binary COPY. Unlike a cursor it needs no round trips, and holds one row at
 * a time however wide the rows are.
 */
final class BinaryCopy {
  private static final int SIGNATURE_AND_FLAGS_BYTES = 15;
  private static final long EPOCH_2000_SECONDS = 946_684_800L;
  private static final int NUMERIC_NEGATIVE = 0x4000;
  private static final int NUMERIC_NAN = 0xC000;
  private static final int NUMERIC_INFINITY = 0xD000;
  private static final int NUMERIC_BASE = 10_000;
  private static final int[] TENS = {1, 10, 100, 1000};

  private final Kind[] kinds;
  private final RowSink sink;

  BinaryCopy(List<ColumnType> types, RowSink sink) {
    this.kinds = types.stream().map(ColumnType::kind).toArray(Kind[]::new);
    this.sink = sink;
  }

  void read(Session session, String sql) throws SQLException {
    session.countQuery();
    CopyOut copy =
        session
            .connection()
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut(session.marked("COPY (" + sql + ") TO STDOUT (FORMAT binary)"));
    // The server sends a message a row, with the file's header before the first.
    byte[] message = copy.readFromCopy();
    int at = SIGNATURE_AND_FLAGS_BYTES + 4 + ByteConverter.int4(message, SIGNATURE_AND_FLAGS_BYTES);
    for (; message != null; message = copy.readFromCopy()) {
      if (at < message.length && ByteConverter.int2(message, at) >= 0) {
        readRow(message, at + 2);
        session.countRow();
      }
      at = 0;
    }
  }

  private void readRow(byte[] row, int start) throws SQLException {
    int at = start;
    for (int i = 0; i < kinds.length; i++) {
      int length = ByteConverter.int4(row, at);
      at += 4;
      if (length < 0) {
        sink.column(i).sqlNull();
      } else {
        readValue(kinds[i], row, at, length, sink.column(i));
        at += length;
      }
    }
    if (at != row.length) {
      throw new SQLException("the server sent a row in an unexpected shape");
    }
    sink.endRow();
  }

  private static void readValue(Kind kind, byte[] row, int at, int length, ValueSink sink) {
    switch (kind) {
      case BOOLEAN, INTEGER -> sink.exact(integer(row, at, length), 0);
      case DECIMAL -> readNumeric(row, at, length, sink);
      case SINGLE -> sink.single(ByteConverter.float4(row, at));
      case DOUBLE -> sink.floating(ByteConverter.float8(row, at));
      case BINARY -> sink.binary(row, at, length);
      case DATE -> readDate(ByteConverter.int4(row, at), sink);
      case TIMESTAMP, INSTANT -> readTimestamp(ByteConverter.int8(row, at), sink);
      case TIME -> sink.timeOfDay(ByteConverter.int8(row, at) * 1000);
      case TEXT, PADDED_TEXT, UUID, JSON, BITS, INTERVAL, NESTED, OTHER ->
          sink.text(row, at, length);
    }
  }

  private static long integer(byte[] row, int at, int length) {
    if (length == Long.BYTES) {
      return ByteConverter.int8(row, at);
    }
    return length == Integer.BYTES ? ByteConverter.int4(row, at) : ByteConverter.int2(row, at);
  }

  private static void readDate(int days, ValueSink sink) {
    if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
      sink.special(days > 0 ? "infinity" : "-infinity");
    } else {
      sink.moment(EPOCH_2000_SECONDS + days * 86_400L, 0);
    }
  }

  private static void readTimestamp(long micros, ValueSink sink) {
    if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
      sink.special(micros > 0 ? "infinity" : "-infinity");
    } else {
      sink.moment(
          EPOCH_2000_SECONDS + Math.floorDiv(micros, 1_000_000),
          Math.floorMod(micros, 1_000_000) * 1000);
    }
  }

  /** A count of base-10,000 digits, the first one's weight, a sign, a scale, and the digits. */
  private static void readNumeric(byte[] row, int at, int length, ValueSink sink) {
    int digits = ByteConverter.int2(row, at) & 0xFFFF;
    int weight = ByteConverter.int2(row, at + 2);
    int sign = ByteConverter.int2(row, at + 4) & 0xFFFF;
    int scale = ByteConverter.int2(row, at + 6);
    if (sign >= NUMERIC_NAN) {
      sink.special(
          sign == NUMERIC_NAN ? "NaN" : sign == NUMERIC_INFINITY ? "Infinity" : "-Infinity");
      return;
    }
    int fractionGroups = (scale + 3) / 4;
    int groups = weight + 1 + fractionGroups;
    if (groups > 4 || digits > groups) {
      sink.decimal((BigDecimal) ByteConverter.numeric(row, at, length));
      return;
    }
    long value = 0;
    for (int i = 0; i < groups; i++) {
      value = value * NUMERIC_BASE + (i < digits ? ByteConverter.int2(row, at + 8 + 2 * i) : 0);
    }
    value /= TENS[fractionGroups * 4 - scale];
    sink.exact(sign == NUMERIC_NEGATIVE ? -value : value, scale);
  }
}
