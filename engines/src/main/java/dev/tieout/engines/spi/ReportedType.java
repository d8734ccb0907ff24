package dev.tieout.engines.spi;

import dev.tieout.core.catalog.DeclaredType;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type as a driver reports it, of a result's column or of one in the catalog.
 *
 * @param jdbcType one of {@link Types}, which mislead more often than names do
 * @param precision the digits of a number, or the length of anything else
 */
public record ReportedType(String name, int jdbcType, int precision, int scale) {
  /** Drivers give a length from here up for text that has no limit worth naming. */
  private static final int UNLIMITED_LENGTH = 16_777_215;

  private static final int MAX_PRECISION = 1000;
  private static final int USUAL_FRACTION_DIGITS = 6;

  public static ReportedType of(ResultSetMetaData columns, int index) throws SQLException {
    return new ReportedType(
        String.valueOf(columns.getColumnTypeName(index)),
        columns.getColumnType(index),
        columns.getPrecision(index),
        columns.getScale(index));
  }

  /** From a row of JDBC's {@code getColumns}. */
  public static ReportedType of(ResultSet column) throws SQLException {
    int code = column.getInt("DATA_TYPE");
    String name = String.valueOf(column.getString("TYPE_NAME"));
    int size = (int) Math.min(column.getLong("COLUMN_SIZE"), Integer.MAX_VALUE);
    int scale = column.getInt("DECIMAL_DIGITS");
    boolean timed =
        code == Types.TIME || code == Types.TIMESTAMP || code == Types.TIMESTAMP_WITH_TIMEZONE;
    return new ReportedType(
        name, code, size, timed && column.wasNull() ? USUAL_FRACTION_DIGITS : scale);
  }

  /** What a column that is declared so can hold. Its kind is the dialect's to say. */
  DeclaredType withLimits(ColumnType mapped) {
    Kind kind = mapped.kind();
    DeclaredType unlimited = new DeclaredType(named(kind, "", null), null, false, true);
    return switch (kind) {
      case BOOLEAN -> new DeclaredType(unlimited.type(), BigInteger.ONE, true, true);
      case INTEGER -> integer(unlimited.type());
      case DECIMAL ->
          precision <= 0 || precision > MAX_PRECISION || scale < 0 || scale > precision
              ? unlimited
              : new DeclaredType(
                  named(kind, precision + "," + scale, scale),
                  BigInteger.TEN.pow(precision - scale).subtract(BigInteger.ONE),
                  lowered().contains("unsigned"),
                  true);
      case TEXT, PADDED_TEXT, BINARY, BITS ->
          precision <= 0 || precision >= UNLIMITED_LENGTH
              ? unlimited
              : new DeclaredType(
                  named(kind, "" + precision, null), BigInteger.valueOf(precision), false, true);
      case TIMESTAMP, INSTANT, TIME -> {
        int digits = Objects.requireNonNullElse(mapped.scale(), scale);
        yield new DeclaredType(named(kind, "" + digits, digits), null, false, true);
      }
      case SINGLE, DOUBLE, UUID, JSON, DATE, INTERVAL, NESTED, OTHER -> unlimited;
    };
  }

  /** For a column whose declaration does not tell which values it can hold. */
  public DeclaredType withUnknownLimits(ColumnType mapped) {
    return new DeclaredType(
        new ColumnType(mapped.kind(), lowered(), mapped.scale()), null, false, false);
  }

  /** The name comes first, since drivers give an unsigned type the code of a wider one. */
  private DeclaredType integer(ColumnType type) {
    String word =
        lowered().replaceFirst(".*?(tiny|small|medium|big|huge|^u?int(eger)?\\b).*", "$1");
    int bits =
        switch (word) {
          case "tiny" -> 8;
          case "small" -> 16;
          case "medium" -> 24;
          case "int", "integer", "uint", "uinteger" -> 32;
          case "big" -> 64;
          case "huge" -> 128;
          default ->
              Map.of(Types.TINYINT, 8, Types.SMALLINT, 16, Types.INTEGER, 32, Types.BIGINT, 64)
                  .getOrDefault(jdbcType, 0);
        };
    boolean unsigned = lowered().startsWith("u") || lowered().contains("unsigned");
    BigInteger largest =
        bits == 0 ? null : BigInteger.TWO.pow(unsigned ? bits : bits - 1).subtract(BigInteger.ONE);
    return new DeclaredType(type, largest, unsigned, bits > 0);
  }

  private ColumnType named(Kind kind, String size, @Nullable Integer digits) {
    boolean complete = size.isEmpty() || name.contains("(");
    return new ColumnType(kind, complete ? lowered() : lowered() + "(" + size + ")", digits);
  }

  private String lowered() {
    return name.toLowerCase(Locale.ROOT);
  }
}
