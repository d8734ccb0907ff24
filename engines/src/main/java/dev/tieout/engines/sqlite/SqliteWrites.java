package dev.tieout.engines.sqlite;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Literals;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.TableShape;
import dev.tieout.engines.spi.Writes;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Repairs SQLite, in which a value has its own storage class whatever its column's type. */
record SqliteWrites(Dialect dialect) implements Writes, Writes.Binding {
  /** Has a value read by its storage class alone. */
  static final ColumnType AS_STORED = ColumnType.of(Kind.OTHER, "as stored");

  private static final Frame FRAME =
      new Frame(
          List.of("PRAGMA foreign_keys = ON"),
          "BEGIN IMMEDIATE",
          List.of("PRAGMA defer_foreign_keys = ON"),
          List.of(),
          "COMMIT");

  private static final String TABLE =
      """
      SELECT name, type, rootpage, sql LIKE '%%CONFLICT%%', EXISTS (
        SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND tbl_name = t.name COLLATE NOCASE)
      FROM sqlite_master t WHERE type IN ('table', 'view') AND name = %s COLLATE NOCASE""";
  private static final String COLUMNS =
      "SELECT name, type, CASE WHEN hidden > 1 THEN 'GENERATED' ELSE 'NONE' END FROM pragma_table_xinfo(%s)";

  /** A key that names no column refers to the primary key. */
  private static final String REFERENCES =
      """
      SELECT k.id, NULL, t.name, k."from", (SELECT name FROM pragma_table_xinfo(%1$s)
          WHERE name = k."to" COLLATE NOCASE OR (k."to" IS NULL AND pk = k.seq + 1)) AS referenced,
        k.on_delete, k.on_update, 1
      FROM sqlite_master t, pragma_foreign_key_list(t.name) k
      WHERE t.type = 'table' AND k."table" = %1$s COLLATE NOCASE AND referenced IS NOT NULL ORDER BY k.seq""";

  private static final int MANTISSA_BITS = 52;
  private static final int LARGEST_SHIFT = 62;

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
    return Map.of("busy_timeout", "30000", "transaction_mode", "IMMEDIATE");
  }

  @Override
  public String sameAs() {
    return "IS";
  }

  @Override
  public Optional<String> withoutValues(SQLException error) {
    return Optional.ofNullable(error.getMessage())
        .filter(
            message ->
                message.matches("(?s)\\[SQLITE_(BUSY|READONLY|CONSTRAINT_(?!TRIGGER|FUNCTION)).*"));
  }

  @Override
  public TableShape shape(Session session, List<String> table) throws SQLException {
    List<@Nullable String> found =
        session.firstRow(TABLE.formatted(dialect.textLiteral(table.get(table.size() - 1))));
    String name = requireNonNull(found.get(0));
    Set<TargetTable.Trait> traits = EnumSet.noneOf(TargetTable.Trait.class);
    if ("view".equals(found.get(1))) {
      traits.add(TargetTable.Trait.VIEW);
    }
    // A virtual table has no root page, and keeps its rows as it likes.
    if ("0".equals(found.get(2))) {
      traits.add(TargetTable.Trait.NO_ROLLBACK);
    }
    if ("1".equals(found.get(3))) {
      traits.add(TargetTable.Trait.REPLACES);
    }
    if ("1".equals(found.get(4))) {
      traits.add(TargetTable.Trait.REWRITES);
    }
    return TableShape.read(
        session,
        List.of(name),
        traits,
        COLUMNS.formatted(dialect.textLiteral(name)),
        REFERENCES.formatted(dialect.textLiteral(name)));
  }

  @Override
  public ColumnType stored(ColumnType type) {
    return AS_STORED;
  }

  @Override
  public String value(Cell cell, TargetColumn column, Operands operands) {
    if (cell instanceof Cell.Text text && !text.isWellFormed()) {
      return "CAST(" + operands.of(new Cell.Binary(text.bytes())) + " AS TEXT)";
    }
    if (cell instanceof Cell.Exact exact && !exact.fitsLong()) {
      return operands.of(new Cell.Floating(exact.number().doubleValue(), false));
    }
    boolean typed =
        cell instanceof Cell.Null
            || cell instanceof Cell.Exact
            || cell instanceof Cell.Binary
            || (cell instanceof Cell.Floating floating && !Double.isNaN(floating.number()));
    return operands.of(typed ? cell : Cell.of(Literals.printed(cell, column.type(), "", " (BC)")));
  }

  @Override
  public Match match(String name, Cell cell, TargetColumn column, Operands operands) {
    return new Match(name + " COLLATE BINARY", value(cell, column, operands));
  }

  @Override
  public String literal(Cell operand) {
    if (operand instanceof Cell.Floating floating) {
      return real(floating.number());
    }
    if (operand instanceof Cell.Binary) {
      return "x'" + operand.text() + "'";
    }
    return operand instanceof Cell.Text ? Literals.ascii(dialect, operand.text()) : operand.text();
  }

  /**
   * SQLite can misread a decimal's last bit, but divides and multiplies exactly by powers of two.
   */
  private static String real(double number) {
    if (Double.isInfinite(number)) {
      return number > 0 ? "9e999" : "-9e999";
    }
    BigDecimal decimal = Numbers.shortest(number).stripTrailingZeros();
    if (decimal.precision() <= Numbers.DOUBLE_DIGITS
        && Math.abs(decimal.scale()) <= Numbers.DOUBLE_DIGITS) {
      int places = Math.max(0, decimal.scale());
      if (places == 0 && decimal.precision() - decimal.scale() <= Numbers.DOUBLE_DIGITS) {
        return decimal.toPlainString() + ".0";
      }
      if (places > 0) {
        return "(" + decimal.unscaledValue() + " / 1" + "0".repeat(places) + ".0)";
      }
    }
    int exponent = Math.max(Math.getExponent(number), Double.MIN_EXPONENT) - MANTISSA_BITS;
    StringBuilder sql = new StringBuilder("(" + (long) Math.scalb(number, -exponent) + " * 1.0");
    for (int left = Math.abs(exponent); left > 0; left -= LARGEST_SHIFT) {
      sql.append(exponent < 0 ? " / " : " * ").append(1L << Math.min(left, LARGEST_SHIFT));
    }
    return sql.append(')').toString();
  }

  @Override
  public Optional<String> advice() {
    return Optional.of("Run it with sqlite3 -bail, or the client would commit after an error.");
  }

  /** Only where it is needed, since it also overrules the statements of triggers. */
  @Override
  public String onConflict(TargetTable table) {
    return table.has(TargetTable.Trait.REPLACES) ? "OR ABORT " : "";
  }
}
