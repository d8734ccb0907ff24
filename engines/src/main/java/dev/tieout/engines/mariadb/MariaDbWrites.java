package dev.tieout.engines.mariadb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Introspection;
import dev.tieout.engines.spi.Literals;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.TableShape;
import dev.tieout.engines.spi.Writes;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Repairs MariaDB and MySQL. */
record MariaDbWrites(Dialect dialect) implements Writes, Writes.Binding {
  /** Strict, so that nothing is cut to fit; and a zero stays a zero, in a date and in a counter. */
  private static final Frame FRAME =
      new Frame(
          List.of(
              "SET NAMES utf8mb4",
              "SET time_zone = '+00:00', foreign_key_checks = 1, innodb_lock_wait_timeout = 30",
              "SET sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES'"),
          "START TRANSACTION",
          List.of(),
          List.of(),
          "COMMIT");

  private static final String TABLE =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, TRANSACTIONS, EXISTS (
        SELECT 1 FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = %1$s AND EVENT_OBJECT_TABLE = %2$s
          AND ACTION_TIMING = 'BEFORE' AND EVENT_MANIPULATION <> 'DELETE')
      FROM information_schema.TABLES LEFT JOIN information_schema.ENGINES USING (ENGINE)
      WHERE TABLE_SCHEMA = %s AND TABLE_NAME = %s""";

  private static final String COLUMNS =
      """
      SELECT COLUMN_NAME, COLUMN_TYPE, CASE WHEN GENERATION_EXPRESSION <> '' THEN 'GENERATED'
        WHEN EXTRA LIKE '%%auto_increment%%' THEN 'IDENTITY'
        WHEN EXTRA LIKE '%%on update%%' THEN 'ON_UPDATE' ELSE 'NONE' END
      FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = %s AND TABLE_NAME = %s""";

  private static final String REFERENCES =
      """
      SELECT CONSTRAINT_NAME, TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, REFERENCED_COLUMN_NAME, DELETE_RULE, UPDATE_RULE, 0
      FROM information_schema.KEY_COLUMN_USAGE
      LEFT JOIN (SELECT DISTINCT CONSTRAINT_SCHEMA, TABLE_NAME, CONSTRAINT_NAME, DELETE_RULE, UPDATE_RULE
        FROM information_schema.REFERENTIAL_CONSTRAINTS) rules USING (CONSTRAINT_SCHEMA, TABLE_NAME, CONSTRAINT_NAME)
      WHERE REFERENCED_TABLE_SCHEMA = %1$s AND REFERENCED_TABLE_NAME = %2$s
        AND (@@lower_case_table_names > 0 OR (CAST(REFERENCED_TABLE_SCHEMA AS BINARY) = %1$s
          AND CAST(REFERENCED_TABLE_NAME AS BINARY) = %2$s))
      ORDER BY ORDINAL_POSITION""";

  /**
   * Of a duplicate, a NULL, no default, two of foreign keys, two of checks, two of privileges, and
   * a server that is read-only.
   */
  private static final Set<Integer> NAMING_CODES =
      Set.of(1062, 1048, 1364, 1451, 1452, 3819, 4025, 1142, 1143, 1290);

  private static final int LONGEST_LITERAL = 64 * 1024;
  private static final int PIECE = 1024 * 1024;

  private static final Pattern PLAIN = Pattern.compile("[ -~&&[^\\\\]]*+");

  @Override
  public Frame frame() {
    return FRAME;
  }

  @Override
  public Optional<Binding> binding() {
    return Optional.of(this);
  }

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "useBulkStmts",
        "false",
        "useBulkStmtsForInserts",
        "false",
        "useAffectedRows",
        "false",
        "cachePrepStmts",
        "true");
  }

  @Override
  public String sameAs() {
    return "<=>";
  }

  @Override
  public Optional<String> withoutValues(SQLException error) {
    return Optional.ofNullable(error.getMessage())
        .filter(message -> NAMING_CODES.contains(error.getErrorCode()))
        .map(message -> message.replaceFirst("(?s) '.*' for key", " for key"))
        .filter(message -> error.getErrorCode() != 1062 || message.contains("entry for key"));
  }

  @Override
  public TableShape shape(Session session, List<String> table) throws SQLException {
    String database = table.size() > 1 ? table.get(0) : session.connection().getCatalog();
    List<@Nullable String> found =
        session.firstRow(
            TABLE.formatted(
                dialect.textLiteral(database), dialect.textLiteral(table.get(table.size() - 1))));
    List<String> name = List.of(requireNonNull(found.get(0)), requireNonNull(found.get(1)));
    Set<TargetTable.Trait> traits = EnumSet.noneOf(TargetTable.Trait.class);
    if ("VIEW".equals(found.get(2))) {
      traits.add(TargetTable.Trait.VIEW);
    }
    if (!"YES".equals(found.get(3))) {
      traits.add(TargetTable.Trait.NO_ROLLBACK);
    }
    if ("1".equals(found.get(4))) {
      traits.add(TargetTable.Trait.REWRITES);
    }
    if (Introspection.of(dialect).mayHideTables(session, database)) {
      traits.add(TargetTable.Trait.HIDDEN_REFERENCES);
    }
    Object[] literals = name.stream().map(dialect::textLiteral).toArray();
    return TableShape.read(
        session, name, traits, COLUMNS.formatted(literals), REFERENCES.formatted(literals));
  }

  @Override
  public String value(Cell cell, TargetColumn column, Operands operands) {
    if (cell instanceof Cell.Nested nested) {
      return operands.of(Cell.of(members(nested, column)));
    }
    boolean typed =
        cell instanceof Cell.Null
            || cell instanceof Cell.Exact
            || cell instanceof Cell.Binary
            || (cell instanceof Cell.Floating floating && Double.isFinite(floating.number()));
    return operands.of(typed ? cell : Cell.of(Literals.printed(cell, column.type(), "", " BC")));
  }

  /** In the order in which the server prints a set. */
  private static String members(Cell.Nested set, TargetColumn column) {
    try {
      return Json.MAPPER
          .readTree(set.text())
          .valueStream()
          .map(JsonNode::asText)
          .sorted(
              Comparator.comparingInt(
                  member -> column.sqlType().indexOf("'" + member.replace("'", "''") + "'")))
          .collect(joining(","));
    } catch (JsonProcessingException noArray) {
      return set.text();
    }
  }

  @Override
  public Match match(String name, Cell cell, TargetColumn column, Operands operands) {
    ColumnType type = column.type();
    boolean padded = type.kind() == Kind.PADDED_TEXT && cell instanceof Cell.Text;
    String value =
        value(padded ? Cell.of(StringUtils.stripEnd(cell.text(), " ")) : cell, column, operands);
    if (column.sqlType().equals("json")) {
      // MySQL rewrites a document as it stores it.
      return new Match(
          dialect.inCodePointOrder(name, type),
          dialect.inCodePointOrder("CAST(" + value + " AS JSON)", type));
    }
    if (type.textual() || type.kind() == Kind.JSON) {
      return new Match(dialect.inCodePointOrder(name, type), value);
    }
    boolean geometry = type.kind() == Kind.BINARY && !column.sqlType().matches(".*(binary|blob).*");
    return geometry ? new Match("HEX(" + name + ")", "HEX(" + value + ")") : new Match(name, value);
  }

  @Override
  public String literal(Cell operand) {
    if (operand instanceof Cell.Floating floating) {
      return Literals.approximate(floating.number());
    }
    String text = operand.text();
    if (operand instanceof Cell.Text) {
      return PLAIN.matcher(text).matches()
          ? "'" + text.replace("'", "''") + "'"
          : dialect.textLiteral(text);
    }
    return operand instanceof Cell.Binary ? new MariaDbRangeScan().binary(text) : text;
  }

  @Override
  public String fromNothing() {
    return " FROM DUAL";
  }

  @Override
  public boolean locksParents() {
    return true;
  }

  /** The server refuses a statement past max_allowed_packet, which a row in hex can be. */
  @Override
  public String inScript(Cell operand, List<String> earlier) {
    byte[] bytes =
        operand instanceof Cell.Text text
            ? text.bytes()
            : operand instanceof Cell.Binary binary ? binary.bytes() : new byte[0];
    if (bytes.length <= LONGEST_LITERAL) {
      return literal(operand);
    }
    String variable =
        "@tieout_" + earlier.stream().filter(statement -> statement.endsWith("= x''")).count();
    earlier.add("SET " + variable + " = x''");
    for (int from = 0; from < bytes.length; from += PIECE) {
      earlier.add(
          "SET %1$s = CONCAT(%1$s, x'%2$s')"
              .formatted(
                  variable,
                  HexFormat.of().formatHex(bytes, from, Math.min(bytes.length, from + PIECE))));
    }
    return operand instanceof Cell.Text ? "CONVERT(" + variable + " USING utf8mb4)" : variable;
  }
}
