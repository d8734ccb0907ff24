package dev.tieout.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.snowflake.client.jdbc.internal.apache.arrow.memory.RootAllocator;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.BigIntVector;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.BitVector;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.DecimalVector;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.FieldVector;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.Float8Vector;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.VarBinaryVector;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.VarCharVector;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.VectorSchemaRoot;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.ipc.ArrowStreamWriter;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.types.FloatingPointPrecision;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.types.pojo.ArrowType;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.types.pojo.Field;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.types.pojo.FieldType;
import net.snowflake.client.jdbc.internal.apache.arrow.vector.types.pojo.Schema;

/** A result as Snowflake sends one: a description of its columns, and its rows in Arrow. */
record SnowflakeResult(List<Heading> headings, List<List<Object>> rows) {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
  private static final int LONG_DIGITS = 18;

  /** A column, with the name that the protocol has for its type. */
  record Heading(String name, String type, int precision, int scale) {}

  static SnowflakeResult of(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<Heading> headings = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String name = columns.getColumnLabel(i);
      headings.add(
          heading(
              name.matches("\\w+") ? name.toUpperCase(Locale.ROOT) : name,
              columns.getColumnTypeName(i)));
    }
    List<List<Object>> rows = new ArrayList<>();
    while (result.next()) {
      List<Object> row = new ArrayList<>();
      for (Heading heading : headings) {
        int index = row.size() + 1;
        row.add(heading.type().equals("binary") ? result.getBytes(index) : result.getObject(index));
      }
      rows.add(row);
    }
    return new SnowflakeResult(headings, rows);
  }

  private static Heading heading(String name, String duckDbType) {
    Matcher decimal = DECIMAL.matcher(duckDbType);
    if (decimal.matches()) {
      return new Heading(
          name, "fixed", Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return switch (duckDbType.toUpperCase(Locale.ROOT)) {
      case "SMALLINT", "INTEGER", "BIGINT", "HUGEINT" -> new Heading(name, "fixed", 38, 0);
      case "DOUBLE" -> new Heading(name, "real", 0, 0);
      case "BOOLEAN" -> new Heading(name, "boolean", 0, 0);
      case "BLOB" -> new Heading(name, "binary", 0, 0);
      case "JSON" -> new Heading(name, "variant", 0, 0);
      case "DATE" -> new Heading(name, "date", 0, 0);
      case "TIME" -> new Heading(name, "time", 0, 6);
      case "TIMESTAMP", "TIMESTAMP_NTZ" -> new Heading(name, "timestamp_ntz", 0, 6);
      case "TIMESTAMP_NS" -> new Heading(name, "timestamp_ntz", 0, 9);
      case "TIMESTAMP WITH TIME ZONE" -> new Heading(name, "timestamp_ltz", 0, 6);
      case "TIMESTAMP_TZ" -> new Heading(name, "timestamp_tz", 0, 6);
      default -> new Heading(name, "text", 0, 0);
    };
  }

  /** Some of the rows, as an Arrow stream. */
  byte[] arrow(int from, int to) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (from == to) {
      return bytes.toByteArray();
    }
    Schema schema = new Schema(headings.stream().map(SnowflakeResult::field).toList());
    try (RootAllocator memory = new RootAllocator(Long.MAX_VALUE);
        VectorSchemaRoot batch = VectorSchemaRoot.create(schema, memory);
        ArrowStreamWriter writer = new ArrowStreamWriter(batch, null, bytes)) {
      batch.allocateNew();
      for (int row = from; row < to; row++) {
        for (int column = 0; column < headings.size(); column++) {
          Object value = rows.get(row).get(column);
          if (value != null) {
            set(
                batch.getFieldVectors().get(column),
                row - from,
                value,
                headings.get(column).scale());
          }
        }
      }
      batch.setRowCount(to - from);
      writer.writeBatch();
    }
    return bytes.toByteArray();
  }

  private static Field field(Heading heading) {
    ArrowType type =
        switch (heading.type()) {
          case "fixed" ->
              heading.precision() <= LONG_DIGITS
                  ? new ArrowType.Int(64, true)
                  : new ArrowType.Decimal(38, heading.scale(), 128);
          case "real" -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
          case "boolean" -> ArrowType.Bool.INSTANCE;
          case "binary" -> ArrowType.Binary.INSTANCE;
          case "text", "variant" -> ArrowType.Utf8.INSTANCE;
          default -> throw new IllegalArgumentException("dates and times must be selected as text");
        };
    Map<String, String> about =
        Map.of(
            "logicalType",
            heading.type().toUpperCase(Locale.ROOT),
            "scale",
            String.valueOf(heading.scale()));
    return new Field(heading.name(), new FieldType(true, type, null, about), null);
  }

  private static void set(FieldVector vector, int row, Object value, int scale) {
    if (vector instanceof BigIntVector unscaled) {
      unscaled.setSafe(row, ((BigDecimal) value).setScale(scale).unscaledValue().longValueExact());
    } else if (vector instanceof DecimalVector decimals) {
      decimals.setSafe(row, new BigDecimal(value.toString()).setScale(scale));
    } else if (vector instanceof Float8Vector floats) {
      floats.setSafe(row, (Double) value);
    } else if (vector instanceof BitVector flags) {
      flags.setSafe(row, (Boolean) value ? 1 : 0);
    } else if (vector instanceof VarBinaryVector binary) {
      binary.setSafe(row, (byte[]) value);
    } else {
      ((VarCharVector) vector).setSafe(row, value.toString().getBytes(UTF_8));
    }
  }
}
