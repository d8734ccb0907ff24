package dev.tieout.engines.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.json.Json;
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
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Repairs PostgreSQL. An operand has no type, so the server reads it as its column's and cuts
 * nothing.
 */
record PostgresWrites(Dialect dialect) implements Writes, Writes.Binding {
  private static final Frame FRAME =
      new Frame(
          List.of(),
          "BEGIN",
          List.of(
              "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
              "SET LOCAL client_encoding = 'UTF8'",
              "SET LOCAL TimeZone = 'UTC'",
              "SET LOCAL DateStyle = 'ISO'",
              "SET LOCAL IntervalStyle = 'postgres'",
              "SET LOCAL extra_float_digits = 3",
              "SET LOCAL bytea_output = 'hex'",
              "SET LOCAL array_nulls = on",
              "SET LOCAL lock_timeout = '30s'",
              "SET CONSTRAINTS ALL DEFERRED"),
          List.of("SET CONSTRAINTS ALL IMMEDIATE"),
          "COMMIT");

  /** The bits are those of a trigger that runs before the insert or the update of each row. */
  private static final String TABLE =
      """
      SELECT c.oid, n.nspname, c.relname, c.relkind, EXISTS (
        SELECT FROM pg_partition_tree(c.oid) t JOIN pg_class p ON p.oid = t.relid WHERE p.relkind = 'f'),
        c.relkind = 'r' AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid),
        EXISTS (SELECT FROM pg_trigger WHERE tgtype & 3 = 3 AND tgtype & 20 > 0 AND tgenabled <> 'D'
          AND (tgrelid = c.oid OR tgrelid IN (SELECT relid FROM pg_partition_tree(c.oid))))
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(%s)""";

  private static final String COLUMNS =
      """
      SELECT attname, format_type(atttypid, atttypmod),
        CASE WHEN attgenerated <> '' THEN 'GENERATED' WHEN attidentity <> '' THEN 'IDENTITY' ELSE 'NONE' END
      FROM pg_attribute WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped""";

  /**
   * A key may lead to one of the table's partitions or heirs. A partition's own copy is left out.
   */
  private static final String REFERENCES =
      """
      WITH RECURSIVE family(member) AS (
        SELECT CAST(%s AS oid) UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member)
      SELECT c.oid, n.nspname, t.relname, a.attname, b.attname,
        CASE WHEN c.confdeltype IN ('a', 'r') THEN 'RESTRICT' END,
        CASE WHEN c.confupdtype IN ('a', 'r') THEN 'RESTRICT' END, c.condeferrable
      FROM pg_constraint c JOIN family ON member = c.confrelid
      JOIN pg_class t ON t.oid = c.conrelid JOIN pg_namespace n ON n.oid = t.relnamespace
      CROSS JOIN unnest(c.conkey, c.confkey) WITH ORDINALITY k(own, other, place)
      JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = k.own
      JOIN pg_attribute b ON b.attrelid = c.confrelid AND b.attnum = k.other
      WHERE c.contype = 'f' AND NOT EXISTS (
        SELECT FROM pg_constraint p WHERE p.oid = c.conparentid AND p.conrelid <> c.conrelid)
      ORDER BY c.oid, k.place""";

  private static final Pattern ESCAPED = Pattern.compile("[^ -~]|\\\\");

  @Override
  public Frame frame() {
    return FRAME;
  }

  @Override
  public Optional<Binding> binding() {
    return Optional.of(this);
  }

  @Override
  public boolean joinsRows(boolean keyIsIndexed) {
    return !keyIsIndexed;
  }

  @Override
  public String sameAs() {
    return "IS NOT DISTINCT FROM";
  }

  @Override
  public void bind(PreparedStatement statement, int index, Cell operand) throws SQLException {
    if (operand instanceof Cell.Binary binary) {
      statement.setBytes(index, binary.bytes());
    } else {
      statement.setObject(index, operand instanceof Cell.Null ? null : operand.text(), Types.OTHER);
    }
  }

  /** Their values are in the detail, unless a trigger chose the words. */
  @Override
  public Optional<String> withoutValues(SQLException error) {
    return Optional.ofNullable(
            error instanceof PSQLException raised ? raised.getServerErrorMessage() : null)
        .filter(
            message ->
                String.valueOf(message.getSQLState()).matches("23...|42501|428C9|55P03|25006")
                    && !"exec_stmt_raise".equals(message.getRoutine()))
        .map(ServerErrorMessage::getMessage);
  }

  @Override
  public TableShape shape(Session session, List<String> table) throws SQLException {
    List<@Nullable String> found =
        session.firstRow(TABLE.formatted(dialect.textLiteral(dialect.quote(table))));
    Set<TargetTable.Trait> traits = EnumSet.noneOf(TargetTable.Trait.class);
    if ("f".equals(found.get(3)) || "t".equals(found.get(4))) {
      traits.add(TargetTable.Trait.NO_ROLLBACK); // a foreign table's server commits by itself
    } else if (!"r".equals(found.get(3)) && !"p".equals(found.get(3))) {
      traits.add(TargetTable.Trait.VIEW);
    }
    if ("t".equals(found.get(5))) {
      traits.add(TargetTable.Trait.HEIRS);
    }
    if ("t".equals(found.get(6))) {
      traits.add(TargetTable.Trait.REWRITES);
    }
    // So that each type is named with its schema.
    session.execute("SET LOCAL search_path = pg_catalog");
    return TableShape.read(
        session,
        TableShape.name(found.get(1), requireNonNull(found.get(2))),
        traits,
        COLUMNS.formatted(found.get(0)),
        REFERENCES.formatted(found.get(0)));
  }

  /** JSON would lose an array's bounds, and take JSON's null for SQL's. */
  @Override
  public ColumnType stored(ColumnType type) {
    return type.kind() == Kind.NESTED ? ColumnType.of(Kind.OTHER, type.name()) : type;
  }

  @Override
  public String value(Cell cell, TargetColumn column, Operands operands) {
    ColumnType type = column.type();
    if (type.name().equals("money")) {
      // Its own text depends on the locale.
      return "CAST(CAST(" + operands.of(cell) + " AS numeric) AS money)";
    }
    if (cell instanceof Cell.Nested nested) {
      return nested(nested, column, operands);
    }
    boolean number = cell instanceof Cell.Exact && type.kind() != Kind.BOOLEAN;
    return operands.untyped(
        number || cell instanceof Cell.Null || cell instanceof Cell.Binary
            ? cell
            : Cell.of(Literals.printed(cell, type, "+00", " BC")),
        column.sqlType());
  }

  private static String nested(Cell.Nested value, TargetColumn column, Operands operands) {
    JsonNode tree;
    try {
      tree =
          Json.MAPPER
              .readerFor(JsonNode.class)
              .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .readTree(value.text());
    } catch (JsonProcessingException asItPrints) {
      return operands.untyped(Cell.of(value.text()), column.sqlType());
    }
    if (column.type().name().contains("hstore") && tree.isObject()) {
      return operands.untyped(
          Cell.of(
              tree.propertyStream()
                  .map(
                      pair ->
                          inHstore(pair.getKey())
                              + "=>"
                              + (pair.getValue().isNull()
                                  ? "NULL"
                                  : inHstore(pair.getValue().asText())))
                  .collect(joining(", "))),
          column.sqlType());
    }
    String json =
        Literals.elements(value, column.type(), bytes -> "\\x" + HexFormat.of().formatHex(bytes));
    String type = column.type().name().equals("_money") ? "numeric[]" : column.sqlType();
    return "CAST((SELECT v FROM json_to_record(CAST(%s AS json)) AS r(v %s)) AS %s)"
        .formatted(operands.of(Cell.of("{\"v\":" + json + "}")), type, column.sqlType());
  }

  private static String inHstore(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  @Override
  public Match match(String name, Cell cell, TargetColumn column, Operands operands) {
    // An enumeration is matched as text, so its operand may not take the column's type.
    String value =
        column.type().textual()
            ? operands.of(Literals.wellFormed(cell))
            : value(cell, column, operands);
    String printed = "CAST(" + name + " AS text) COLLATE \"C\"";
    return switch (column.type().kind()) {
      case TEXT, PADDED_TEXT -> new Match(printed, value);
      // These have no equality, or one that takes 1 day for 24 hours.
      case JSON, BITS, INTERVAL, NESTED, OTHER ->
          new Match(printed, "CAST(CAST(" + value + " AS " + column.sqlType() + ") AS text)");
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
    if (operand instanceof Cell.Null || operand instanceof Cell.Exact) {
      return operand.text();
    }
    if (operand instanceof Cell.Binary) {
      return new PostgresRangeScan().binary(operand.text());
    }
    String quoted = dialect.textLiteral(operand.text());
    Matcher escaped = ESCAPED.matcher(quoted);
    return escaped.find()
        ? "E"
            + escaped.replaceAll(
                found -> Matcher.quoteReplacement(escape(found.group().codePointAt(0))))
        : quoted;
  }

  private static String escape(int point) {
    String hex = HexFormat.of().toHexDigits(point);
    return point == '\\'
        ? "\\\\"
        : point == '\n' ? "\\n" : point > 0xFFFF ? "\\U" + hex : "\\u" + hex.substring(4);
  }

  @Override
  public String keepingIdentity() {
    return " OVERRIDING SYSTEM VALUE";
  }

  @Override
  public boolean locksParents() {
    return true;
  }
}
