package dev.tieout.engines.duckdb;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Literals;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.TableShape;
import dev.tieout.engines.spi.Writes;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Repairs DuckDB. An operand is text, which is cast to its column's type. */
record DuckDbWrites(Dialect dialect) implements Writes, Writes.Binding {
  private static final Frame FRAME =
      new Frame(List.of("SET TimeZone = 'UTC'"), "BEGIN", List.of(), List.of(), "COMMIT");

  private static final String TABLE =
      """
      SELECT schema_name, table_name FROM duckdb_tables()
      WHERE database_name = current_database() AND lower(schema_name) = lower(%s) AND lower(table_name) = lower(%s)""";

  /** Only the table's statement tells that a column is generated, and not just has a default. */
  private static final String COLUMNS =
      """
      SELECT column_name, data_type, CASE WHEN list_bool_or([
          contains(t.sql, opening || name || ' ' || data_type || ' GENERATED ALWAYS AS(')
          OR contains(t.sql, opening || name || ' GENERATED ALWAYS AS(')
          FOR opening IN ['(', ', ']]) THEN 'GENERATED' ELSE 'NONE' END
      FROM duckdb_columns() JOIN duckdb_tables() t USING (table_oid, database_name),
        (SELECT CASE WHEN contains(t.sql, '"' || replace(column_name, '"', '""') || '" ')
          THEN '"' || replace(column_name, '"', '""') || '"' ELSE column_name END AS name)
      WHERE database_name = current_database() AND t.schema_name = %s AND t.table_name = %s""";

  private static final String REFERENCES =
      """
      SELECT constraint_index, nullif(schema_name, 'main'), table_name, unnest(constraint_column_names),
        unnest(referenced_column_names), 'RESTRICT', 'RESTRICT', false
      FROM duckdb_constraints() WHERE constraint_type = 'FOREIGN KEY'
        AND database_name = current_database() AND schema_name = %s AND lower(referenced_table) = lower(%s)""";

  @Override
  public Frame frame() {
    return FRAME;
  }

  @Override
  public Optional<Binding> binding() {
    return Optional.of(this);
  }

  /** It plans each statement anew. */
  @Override
  public boolean joinsRows(boolean keyIsIndexed) {
    return true;
  }

  @Override
  public String sameAs() {
    return "IS NOT DISTINCT FROM";
  }

  @Override
  public Optional<String> withoutValues(SQLException error) {
    return Optional.ofNullable(error.getMessage())
        .filter(message -> message.startsWith("Constraint Error"))
        .map(message -> message.replaceFirst("(?s)key \".*\"", "key"));
  }

  /** A name in the schema {@code main} goes without it, since a database may be called that too. */
  @Override
  public TableShape shape(Session session, List<String> table) throws SQLException {
    boolean inMain =
        table.size() == 1
            || (table.size() == 2
                && table.get(0).equalsIgnoreCase(session.connection().getCatalog()));
    List<List<String>> found =
        session.query(
            TABLE.formatted(
                dialect.textLiteral(inMain ? "main" : table.get(table.size() - 2)),
                dialect.textLiteral(table.get(table.size() - 1))),
            row -> List.of(row.getString(1), row.getString(2)));
    if (found.isEmpty()) {
      return new TableShape(table, Map.of(), List.of(), Set.of(TargetTable.Trait.VIEW));
    }
    List<String> name = found.get(0);
    Object[] literals = name.stream().map(dialect::textLiteral).toArray();
    return TableShape.read(
        session,
        name.get(0).equals("main") ? name.subList(1, 2) : name,
        Set.of(),
        COLUMNS.formatted(literals),
        REFERENCES.formatted(literals));
  }

  @Override
  public ColumnType stored(ColumnType type) {
    return type.kind() == Kind.NESTED ? ColumnType.of(Kind.OTHER, type.name()) : type;
  }

  @Override
  public String value(Cell cell, TargetColumn column, Operands operands) {
    ColumnType type = column.type();
    String operand;
    if (cell instanceof Cell.Nested nested) {
      String json =
          Literals.elements(
              nested, type, bytes -> HexFormat.of().withPrefix("\\x").formatHex(bytes));
      // From JSON, bytes would be those of the string itself, escapes and all.
      String asText = column.sqlType().replaceAll("\\bBLOB(?=[\\[,)])", "VARCHAR");
      operand = "CAST(CAST(" + operands.of(Cell.of(json)) + " AS JSON) AS " + asText + ")";
    } else if (cell instanceof Cell.Null || cell instanceof Cell.Binary) {
      operand = operands.of(cell);
    } else {
      boolean early = cell instanceof Cell.Moment moment && moment.time().getYear() < 1;
      String text = Literals.printed(cell, type, "+00", "");
      operand = operands.of(Cell.of(early ? text.replaceFirst("(?= )|$", " (BC)") : text));
    }
    return type.textual() ? operand : "CAST(" + operand + " AS " + column.sqlType() + ")";
  }

  @Override
  public Match match(String name, Cell cell, TargetColumn column, Operands operands) {
    String value = value(cell, column, operands);
    String printed = dialect.inCodePointOrder(name, stored(column.type()));
    return switch (column.type().kind()) {
      case TEXT, PADDED_TEXT -> new Match(printed, value);
      case JSON, BITS, INTERVAL, NESTED, OTHER ->
          new Match(printed, "CAST(" + value + " AS VARCHAR)");
      case BOOLEAN,
          INTEGER,
          DECIMAL,
          SINGLE,
          DOUBLE,
          UUID,
          BINARY,
          DATE,
          TIMESTAMP,
          INSTANT,
          TIME ->
          new Match(name, value);
    };
  }

  @Override
  public String literal(Cell operand) {
    if (operand instanceof Cell.Binary) {
      return new DuckDbRangeScan().binary(operand.text());
    }
    return operand instanceof Cell.Null ? operand.text() : Literals.ascii(dialect, operand.text());
  }

  @Override
  public Optional<String> advice() {
    return Optional.of("Run it with duckdb -bail, which stops at an error.");
  }
}
