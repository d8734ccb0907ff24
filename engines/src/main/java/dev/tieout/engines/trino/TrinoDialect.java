package dev.tieout.engines.trino;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.suite.Structure;
import dev.tieout.engines.spi.Checksums;
import dev.tieout.engines.spi.ResultRows;
import dev.tieout.engines.spi.ScriptedWrites;
import dev.tieout.engines.spi.TableDrivenDialect;
import dev.tieout.engines.spi.TypeTable;
import dev.tieout.engines.spi.TypeTable.Scale;
import dev.tieout.engines.spi.Writes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Trino, and Athena, which runs it. A suite's SQL stands in a subquery, which cannot write. */
final class TrinoDialect extends TableDrivenDialect {
  private static final String TEXT = "CAST(%s AS VARCHAR)";
  private static final String IN_UTC =
      "replace(CAST(%s AT TIME ZONE 'UTC' AS VARCHAR), ' UTC', '')";

  /** Athena leaves the digits out of a type's name. Types of over nine compare as printed. */
  private static final String DIGITS = "(?:\\((\\d)\\))?";

  private static final Scale IN_NAME =
      (name, precision, scale) -> name.group(1) == null ? null : Integer.valueOf(name.group(1));

  private static final TypeTable TYPES =
      new TypeTable(TEXT)
          .add("", Kind.OTHER, TEXT)
          .add("boolean", Kind.BOOLEAN, TEXT)
          .add("tinyint|smallint|integer|bigint", Kind.INTEGER, TEXT)
          .add("decimal.*", Kind.DECIMAL, Scale.DECLARED, TEXT)
          .add("real|float", Kind.SINGLE, TEXT)
          .add("double", Kind.DOUBLE, TEXT)
          .add("varchar.*|string", Kind.TEXT, TEXT)
          .add("char.*", Kind.PADDED_TEXT, TEXT)
          .add("uuid", Kind.UUID, TEXT)
          .add("json", Kind.JSON, "json_format(%s)")
          .add("varbinary", Kind.BINARY, "lower(to_hex(%s))")
          .add("date", Kind.DATE, TEXT)
          .add("time" + DIGITS, Kind.TIME, IN_NAME, TEXT)
          .add("timestamp" + DIGITS, Kind.TIMESTAMP, IN_NAME, TEXT)
          .add("timestamp" + DIGITS + " with time zone", Kind.INSTANT, IN_NAME, IN_UTC)
          .addPrinted("interval.*", Kind.INTERVAL)
          .add("(?s)(array|map|row).*", Kind.NESTED, "json_format(CAST(%s AS JSON))");

  private final List<String> settings;

  private TrinoDialect(String engine, List<String> settings) {
    super(engine, TYPES, Guard.OTHER, Feature.LIMIT, Feature.EXACT_LITERALS);
    this.settings = settings;
  }

  /** The driver would ask for this JVM's time zone. */
  static TrinoDialect trino() {
    return new TrinoDialect("trino", List.of("SET TIME ZONE 'UTC'"));
  }

  /** Athena has no sessions, and is always in UTC. */
  static TrinoDialect athena() {
    return new TrinoDialect("athena", List.of());
  }

  @Override
  public Optional<Checksums> checksums() {
    return Optional.of(new TrinoChecksums());
  }

  @Override
  protected List<String> sessionSettings() {
    return settings;
  }

  @Override
  public String summable(String value, ColumnType type) {
    return type.kind() == Kind.INTEGER
        ? "CAST(" + value + " AS DECIMAL(20, 0))"
        : super.summable(value, type);
  }

  /** Trino has no collations. */
  @Override
  public String inCodePointOrder(String value, ColumnType type) {
    return asText(value, type);
  }

  @Override
  public String readable(String value, ColumnType type) {
    return type.floating() ? asDouble(value) : super.readable(value, type);
  }

  @Override
  protected ResultRows.CellReader reader(ColumnType type) {
    return ResultRows.reader(type.kind(), true, ResultRows.THROUGH_STRING);
  }

  @Override
  public Set<Structure.Kind> unreadStructure() {
    return Structure.Kind.OF_CONSTRAINTS;
  }

  @Override
  public Writes writes() {
    return new ScriptedWrites(this, settings, null, null)
        .spelling("TIMESTAMP %s", Kind.INSTANT)
        .utc(" +00:00")
        .spelling("json_parse(%s)", Kind.JSON)
        .spelling("CAST(json_parse(%s) AS %t)", Kind.NESTED)
        .spelling("CAST(%s AS %t)", Kind.UUID, Kind.OTHER);
  }
}
