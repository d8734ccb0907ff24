package dev.tieout.engines.spi;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The script of an engine on which tieout runs no repair: standard SQL, and where it differs. */
public class ScriptedWrites implements Writes {
  /** Stands for the column's type in a spelling, as {@code %s} does for the value. */
  public static final String TYPE = "%t";

  private final Dialect dialect;
  private final Frame frame;
  private final Map<Kind, String> spellings =
      new EnumMap<>(
          Map.of(
              Kind.BINARY, "X'%s'",
              Kind.DATE, "DATE %s",
              Kind.TIME, "TIME %s",
              Kind.TIMESTAMP, "TIMESTAMP %s",
              Kind.INSTANT, "TIMESTAMP WITH TIME ZONE %s"));
  private String utc = "+00:00";
  private String fromNothing = "";
  private List<String> truths = List.of("FALSE", "TRUE");

  public ScriptedWrites(
      Dialect dialect, List<String> settings, @Nullable String begin, @Nullable String commit) {
    this.dialect = dialect;
    this.frame = new Frame(settings, begin, List.of(), List.of(), commit);
  }

  /** The SQL around the literal of such a value's text, or around the hex of bytes. */
  public final ScriptedWrites spelling(String sql, Kind... kinds) {
    Stream.of(kinds).forEach(kind -> spellings.put(kind, sql));
    return this;
  }

  /** What follows the text of an instant. */
  public final ScriptedWrites utc(String suffix) {
    utc = suffix;
    return this;
  }

  public final ScriptedWrites oneRowTable(String table) {
    fromNothing = " FROM " + table;
    return this;
  }

  public final ScriptedWrites booleansAsNumbers() {
    truths = List.of("0", "1");
    return this;
  }

  @Override
  public Frame frame() {
    return frame;
  }

  @Override
  public TableShape shape(Session session, List<String> table) throws SQLException {
    return TableShape.ofMetadata(session, table);
  }

  @Override
  public String value(Cell cell, TargetColumn column, Operands operands) {
    Kind kind = column.type().kind();
    if (cell instanceof Cell.Exact exact && kind == Kind.BOOLEAN && exact.text().matches("[01]")) {
      return truths.get(exact.number().intValue());
    }
    if (cell instanceof Cell.Null || (cell instanceof Cell.Exact && !spellings.containsKey(kind))) {
      return cell.text();
    }
    if (cell instanceof Cell.Floating floating && !spellings.containsKey(kind)) {
      return "CAST("
          + (Double.isFinite(floating.number())
              ? Literals.approximate(floating.number())
              : literal(cell))
          + " AS "
          + column.sqlType()
          + ")";
    }
    String printed = Literals.printed(cell, column.type(), utc, " BC");
    // Only a plain literal may follow the name of a type.
    String operand =
        cell instanceof Cell.Binary
            ? printed
            : printed.matches("[-+\\d :.]+") && !column.type().textual()
                ? "'" + printed + "'"
                : literal(Cell.of(printed));
    return StringUtils.replaceEach(
        spellings.getOrDefault(cell instanceof Cell.Binary ? Kind.BINARY : kind, "%s"),
        new String[] {"%s", TYPE},
        new String[] {operand, column.sqlType()});
  }

  /** What has no equality of its own, or one that a collation loosens, is matched as it prints. */
  @Override
  public Match match(String name, Cell cell, TargetColumn column, Operands operands) {
    ColumnType type = column.type();
    String value = value(cell, column, operands);
    if (type.kind() == Kind.TEXT && dialect.groupsText()) {
      return new Match(dialect.inCodePointOrder(name, type), value);
    }
    return Set.of(Kind.JSON, Kind.NESTED, Kind.OTHER).contains(type.kind())
        ? new Match(dialect.asText(name, type), literal(cell))
        : new Match(name, value);
  }

  @Override
  public String literal(Cell operand) {
    return Literals.ascii(dialect, Literals.wellFormed(operand).text());
  }

  @Override
  public String fromNothing() {
    return fromNothing;
  }

  @Override
  public Optional<String> advice() {
    return Optional.of(
        frame.commit() == null
            ? "This database cannot take the statements back: stop at the first error."
            : "Have the client stop at the first error, and roll back.");
  }
}
