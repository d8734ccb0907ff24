package dev.tieout.engines.spi;

import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of a repair. A value is written as an expression around one operand, which is a literal
 * in a script and a parameter in a transaction, so both say the same.
 */
public interface Writes {
  /** Gives the SQL that stands for a text, some bytes, a number or NULL. */
  interface Operands {
    String of(Cell operand);

    /**
     * The same for an operand that takes its type from where it stands, which a joined one cannot.
     */
    default String untyped(Cell operand, String sqlType) {
      return of(operand);
    }
  }

  /** Two expressions that are equal only while the column holds exactly some value. */
  record Match(String held, String expected) {}

  /**
   * The statements around the writes.
   *
   * @param before make the session read every literal in one way
   * @param begin null where a transaction starts by itself, or there are none
   * @param within come first in the transaction
   * @param settle come last in it
   * @param commit null where there are no transactions
   */
  record Frame(
      List<String> before,
      @Nullable String begin,
      List<String> within,
      List<String> settle,
      @Nullable String commit) {}

  /** What an engine needs for tieout to run the statements itself. */
  interface Binding {
    /** Properties of the driver, so that it counts the rows of each statement in a batch. */
    default Map<String, String> settings() {
      return Map.of();
    }

    /** Whether one statement that joins a list of rows does better than one statement for each. */
    default boolean joinsRows(boolean keyIsIndexed) {
      return false;
    }

    /** The operator that takes NULL as equal to NULL. */
    String sameAs();

    /**
     * The error in words that name a constraint or a privilege and no value, if it is of that kind.
     */
    Optional<String> withoutValues(SQLException error);

    default void bind(PreparedStatement statement, int index, Cell operand) throws SQLException {
      if (operand instanceof Cell.Null) {
        statement.setNull(index, Types.NULL);
      } else if (operand instanceof Cell.Binary binary) {
        statement.setBytes(index, binary.bytes());
      } else if (operand instanceof Cell.Floating floating) {
        statement.setDouble(index, floating.number());
      } else if (!(operand instanceof Cell.Exact exact)) {
        statement.setString(index, operand.text());
      } else if (exact.fitsLong()) {
        statement.setLong(index, exact.number().longValueExact());
      } else {
        statement.setBigDecimal(index, exact.number());
      }
    }
  }

  Frame frame();

  /** Empty where tieout only prints the script. */
  default Optional<Binding> binding() {
    return Optional.empty();
  }

  TableShape shape(Session session, List<String> table) throws SQLException;

  /** The type in which a column is read for its values to be written back just as they are. */
  default ColumnType stored(ColumnType type) {
    return type;
  }

  /** What to assign to the column. */
  String value(Cell cell, TargetColumn column, Operands operands);

  Match match(String name, Cell cell, TargetColumn column, Operands operands);

  /** In ASCII alone, so that neither a client's character set nor a pipe can change it. */
  String literal(Cell operand);

  /** What a {@code SELECT} of no table needs in that table's place. */
  default String fromNothing() {
    return "";
  }

  /** What stands between an insert's columns and its row, to keep the row's identity. */
  default String keepingIdentity() {
    return "";
  }

  /** The whole statement, where an insert into an identity column takes more. */
  default String insertingIdentity(String table, String insert) {
    return insert;
  }

  /** What follows the word INSERT or UPDATE, so that a conflict with another row is an error. */
  default String onConflict(TargetTable table) {
    return "";
  }

  /**
   * What stands for an operand in a script. One that is too large for a statement is built by
   * earlier ones, which are added to the list.
   */
  default String inScript(Cell operand, List<String> earlier) {
    return literal(operand);
  }

  default String update(String table, String assignments) {
    return "UPDATE " + table + " SET " + assignments;
  }

  /**
   * Whether a row must be locked before a look for its children, which could else come in between.
   */
  default boolean locksParents() {
    return false;
  }

  /** A line of comment for whoever runs the script. */
  default Optional<String> advice() {
    return Optional.empty();
  }
}
