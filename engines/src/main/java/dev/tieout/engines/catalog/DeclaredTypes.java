package dev.tieout.engines.catalog;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.schema.DeclaredType;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a column's type and limits from a row of JDBC's {@code getColumns}. */
record DeclaredTypes(String engine) {
  /** Drivers give a length from here up for text that has no limit worth naming. */
  private static final long UNLIMITED_LENGTH = 16_777_215;

  private static final int MAX_PRECISION = 1000;
  private static final Pattern SIZED_DECIMAL = Pattern.compile("decimal\\((\\d{1,4}),");

  DeclaredType read(ResultSet row) throws SQLException {
    int code = row.getInt("DATA_TYPE");
    String name = String.valueOf(row.getString("TYPE_NAME")).toLowerCase(Locale.ROOT);
    // As a decimal's size, Spark gives the bytes that it takes.
    Matcher decimal = SIZED_DECIMAL.matcher(name);
    long size = decimal.lookingAt() ? Long.parseLong(decimal.group(1)) : row.getLong("COLUMN_SIZE");
    int digits = row.getInt("DECIMAL_DIGITS");
    Integer scale = row.wasNull() ? null : digits;
    Kind kind = kind(code, name);
    if (engine.equals("sqlite")) {
      // It keeps any value in any column, whatever is declared.
      return unlimited(ColumnType.of(Kind.OTHER, name));
    }
    return switch (kind) {
      case BOOLEAN -> new DeclaredType(ColumnType.of(kind, name), BigInteger.ONE, true);
      case INTEGER -> integer(code, name);
      case DECIMAL ->
          size <= 0 || size > MAX_PRECISION || digits < 0 || digits > size
              ? unlimited(ColumnType.of(kind, name))
              : new DeclaredType(
                  new ColumnType(kind, sized(name, size + "," + digits), digits),
                  BigInteger.TEN.pow((int) size - digits).subtract(BigInteger.ONE),
                  name.contains("unsigned"));
      case TEXT, PADDED_TEXT, BINARY ->
          size <= 0 || size >= UNLIMITED_LENGTH
              ? unlimited(ColumnType.of(kind, name))
              : new DeclaredType(
                  ColumnType.of(kind, sized(name, "" + size)), BigInteger.valueOf(size), false);
      case TIMESTAMP, INSTANT, TIME -> {
        int fraction = fractionDigits(kind, name, size, scale);
        yield unlimited(new ColumnType(kind, sized(name, "" + fraction), fraction));
      }
      case SINGLE, DOUBLE, UUID, JSON, DATE, OTHER -> unlimited(ColumnType.of(kind, name));
    };
  }

  private int fractionDigits(Kind kind, String name, long size, @Nullable Integer scale) {
    if (engine.equals("mysql") || engine.equals("mariadb")) {
      // The driver gives only the length of the printed value.
      return (int)
          Math.max(0, size - (kind == Kind.TIME ? "-838:59:59." : "2000-01-01 00:00:00.").length());
    }
    return switch (name) {
      case "timestamp_s" -> 0;
      case "timestamp_ms" -> 3;
      case "timestamp_ns", "time_ns" -> 9;
      default -> scale == null ? 6 : scale;
    };
  }

  private static Kind kind(int code, String name) {
    if (name.matches("bool(ean)?")) {
      return Kind.BOOLEAN;
    }
    if (name.matches("u?(tiny|small|big|huge)int|uinteger")) {
      return Kind.INTEGER;
    }
    if (name.matches("year|money|oid|timetz|(enum|set)(\\(.*)?")) {
      return Kind.OTHER;
    }
    return switch (code) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          name.equals("number") ? Kind.DECIMAL : Kind.INTEGER;
      case Types.DECIMAL, Types.NUMERIC -> Kind.DECIMAL;
      case Types.REAL -> Kind.SINGLE;
      case Types.FLOAT, Types.DOUBLE -> Kind.DOUBLE;
      case Types.CHAR,
          Types.NCHAR,
          Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB ->
          Kind.TEXT;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BINARY;
      case Types.DATE -> Kind.DATE;
      case Types.TIME -> Kind.TIME;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Kind.TIMESTAMP;
      default -> Kind.OTHER;
    };
  }

  private static DeclaredType integer(int code, String name) {
    int bits;
    if (name.contains("huge")) {
      bits = 128;
    } else if (name.contains("big")
        || (code == Types.BIGINT && !name.matches("u?int(eger)?( .*)?"))) {
      bits = 64;
    } else if (name.contains("medium")) {
      bits = 24;
    } else if (name.contains("tiny")) {
      bits = 8;
    } else {
      bits = name.contains("small") || code == Types.SMALLINT ? 16 : 32;
    }
    boolean unsigned = name.startsWith("u") || name.contains("unsigned");
    BigInteger largest = BigInteger.TWO.pow(unsigned ? bits : bits - 1).subtract(BigInteger.ONE);
    return new DeclaredType(ColumnType.of(Kind.INTEGER, name), largest, unsigned);
  }

  private static DeclaredType unlimited(ColumnType type) {
    return new DeclaredType(type, null, false);
  }

  private static String sized(String name, String size) {
    return name.contains("(") ? name : name + "(" + size + ")";
  }
}
