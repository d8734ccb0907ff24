package dev.tieout.engines.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.core.catalog.DeclaredType;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.writing.Cell;
import dev.tieout.engines.spi.Checksums;
import dev.tieout.engines.spi.Literals;
import dev.tieout.engines.spi.ReportedType;
import dev.tieout.engines.spi.ResultRows;
import dev.tieout.engines.spi.ScriptedWrites;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.Sql;
import dev.tieout.engines.spi.TableDrivenDialect;
import dev.tieout.engines.spi.TypeTable;
import dev.tieout.engines.spi.TypeTable.Scale;
import dev.tieout.engines.spi.Writes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spark SQL. A suite's SQL stands in a subquery, which cannot write. */
class SparkDialect extends TableDrivenDialect {
  private static final String TEXT = "CAST(%s AS STRING)";

  /** A cast prints {@code ['a, b']} as it does {@code ['a', 'b']}. */
  private static final String JSON =
      "to_json(%s, map('ignoreNullFields', 'false',"
          + " 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS',"
          + " 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'))";

  private static final TypeTable TYPES =
      new TypeTable(TEXT)
          .add("", Kind.OTHER, TEXT)
          .add("boolean", Kind.BOOLEAN, TEXT)
          .add("tinyint|smallint|int|bigint", Kind.INTEGER, TEXT)
          .add("decimal\\(\\d+,(\\d+)\\)", Kind.DECIMAL, Scale.IN_NAME, TEXT)
          .add("float", Kind.SINGLE, TEXT)
          .add("double", Kind.DOUBLE, TEXT)
          .add("(string|varchar).*", Kind.TEXT, TEXT)
          .add("char.*", Kind.PADDED_TEXT, TEXT)
          .add("variant", Kind.JSON, "to_json(%s)")
          .add("binary", Kind.BINARY, "lower(hex(%s))")
          .add("date", Kind.DATE, TEXT)
          .add("timestamp_ntz", Kind.TIMESTAMP, Scale.of(6), TEXT)
          .add("timestamp(_ltz)?", Kind.INSTANT, Scale.of(6), TEXT)
          .addPrinted("interval.*", Kind.INTERVAL)
          .add("(?s)(array|map|struct).*", Kind.NESTED, JSON);

  SparkDialect(String engine) {
    super(
        engine,
        TYPES,
        Guard.OTHER,
        Feature.BACKSLASH_ESCAPES,
        Feature.BACKSLASH_IN_DOUBLE_QUOTES,
        Feature.BACKTICKS,
        Feature.RAW_STRINGS,
        Feature.NESTED_COMMENTS,
        Feature.LIMIT,
        Feature.EXACT_LITERALS);
  }

  @Override
  public Optional<Checksums> checksums() {
    return Optional.of(new SparkChecksums());
  }

  @Override
  protected List<String> sessionSettings() {
    return List.of(
        "SET TIME ZONE 'UTC'",
        // Otherwise a sum that overflows is NULL, and equals another that does.
        "SET spark.sql.ansi.enabled = true",
        // Otherwise ${...} is replaced even within a name.
        "SET spark.sql.variable.substitute = false",
        // Otherwise a CHAR is described as a string, and its padding counts as data.
        "SET spark.sql.preserveCharVarcharTypeInfo = true");
  }

  /** A session keeps a table's list of files, and would not see rows that were added. */
  @Override
  public boolean reusesSessions() {
    return false;
  }

  /** In hex, because settings decide what a backslash and a doubled quote mean. */
  @Override
  public String textLiteral(String text) {
    return "CAST(X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "' AS STRING)";
  }

  @Override
  public String timeLiteral(String text) {
    return Sql.plainTimeLiteral(text);
  }

  /** A result's own description has Hive's types alone: no variant, and one kind of timestamp. */
  @Override
  public List<Column> columns(Session session, String noRows) throws SQLException {
    return session.query(
        "DESCRIBE QUERY " + noRows,
        row -> new Column(row.getString(1), TYPES.type(row.getString(2), 0, 0)));
  }

  /** As a decimal's size, the catalog gives the bytes that it takes. */
  @Override
  public DeclaredType declared(ReportedType reported) {
    Matcher decimal = Pattern.compile("(?i)decimal\\((\\d+),").matcher(reported.name());
    int precision = decimal.lookingAt() ? Integer.parseInt(decimal.group(1)) : reported.precision();
    return super.declared(
        new ReportedType(reported.name(), reported.jdbcType(), precision, reported.scale()));
  }

  @Override
  public String asDouble(String value) {
    return "CAST(" + value + " AS DOUBLE)";
  }

  @Override
  public String summable(String value, ColumnType type) {
    return type.kind() == Kind.INTEGER || type.kind() == Kind.BOOLEAN
        ? "CAST(" + asNumber(value, type) + " AS DECIMAL(20, 0))"
        : super.summable(value, type);
  }

  /** Passing through bytes drops the column's collation. */
  @Override
  public String inCodePointOrder(String value, ColumnType type) {
    return "CAST(" + asBytes(value, type) + " AS STRING)";
  }

  /** A string may hold bytes that are not UTF-8, which a driver would all decode alike. */
  @Override
  public String readable(String value, ColumnType type) {
    if (type.floating()) {
      return asDouble(value);
    }
    return type.textual() ? asBytes(value, type) : super.readable(value, type);
  }

  @Override
  protected ResultRows.CellReader reader(ColumnType type) {
    return type.kind() == Kind.BINARY
        ? ResultRows.bytes(SparkDialect::bytes, (value, to) -> to.binary(value, 0, value.length))
        : ResultRows.reader(type.kind(), true, SparkDialect::bytes);
  }

  private String asBytes(String value, ColumnType type) {
    return "CAST(" + asText(value, type) + " AS BINARY)";
  }

  /** Hive's driver has no getBytes. */
  private static byte @Nullable [] bytes(ResultSet row, int index) throws SQLException {
    Object value = row.getObject(index);
    if (value == null) {
      return null;
    }
    return value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8);
  }

  @Override
  public Set<Structure.Kind> unreadStructure() {
    return Structure.Kind.OF_CONSTRAINTS;
  }

  @Override
  public Writes writes() {
    return new ScriptedWrites(this, sessionSettings(), null, null) {
      @Override
      public String literal(Cell operand) {
        return textLiteral(Literals.wellFormed(operand).text());
      }
    }.spelling("TIMESTAMP_NTZ %s", Kind.TIMESTAMP)
        .spelling("TIMESTAMP %s", Kind.INSTANT)
        .spelling("parse_json(%s)", Kind.JSON)
        .spelling("from_json(%s, '%t')", Kind.NESTED);
  }
}
