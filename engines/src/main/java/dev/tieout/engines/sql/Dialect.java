package dev.tieout.engines.sql;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Total;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What differs between databases. The defaults are standard SQL and plain JDBC, which is enough to
 * stream any table; checksums are a {@link Pushdown} that a dialect adds.
 */
public interface Dialect {

  /** The kind of database. Precision depends on whether both sides are of one kind. */
  String engine(Connection connection) throws SQLException;

  default Optional<Pushdown> pushdown() {
    return Optional.empty();
  }

  default Inspection inspection() {
    return Inspection.PLAIN;
  }

  // Sessions

  /** Opens a connection through the driver, with some of its properties replaced. */
  interface Dial {
    Connection with(Map<String, String> properties) throws SQLException;
  }

  default Connection connect(Dial dial) throws SQLException {
    return dial.with(Map.of());
  }

  /** Sets up a new session: in UTC and, unless it is for scripts, unable to write. */
  void prepare(Connection connection, boolean forScripts) throws SQLException;

  /** Whether a session that has read a table sees what has changed in it since. */
  default boolean reusesSessions() {
    return true;
  }

  /** Whether a session that stood idle still has the database that its address names. */
  default boolean isCurrent(Connection connection) {
    return true;
  }

  /** Runs before each use of a reading session. */
  default void begin(Connection connection) throws SQLException {}

  /** Runs after each successful use of a reading session. */
  default void end(Connection connection) throws SQLException {}

  /** Stops the session's query. It is called from another thread, maybe more than once. */
  default void cancel(Connection connection, @Nullable Statement statement) throws SQLException {
    if (statement != null) {
      statement.cancel();
    }
  }

  /** Drops a session at once, without reading what its query still has to send. */
  default void abort(Connection connection) throws SQLException {
    connection.abort(Runnable::run);
  }

  /** Whether the same query may succeed a little later. */
  default boolean isTransient(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    return state.startsWith("08") || state.startsWith("40");
  }

  /** Whether a table's name could be the cause, so that another spelling is worth a try. */
  default boolean isUnknownName(SQLException error) {
    return !isTransient(error);
  }

  // Names and literals

  default SqlScanner.Syntax syntax() {
    return SqlScanner.Syntax.STANDARD;
  }

  default String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  default String quote(List<String> parts) {
    return parts.stream().map(this::quote).collect(joining("."));
  }

  /** The name as the engine stores one that was written without quotes. */
  default String fold(String name) {
    return name;
  }

  default String textLiteral(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A date or a timestamp, from its compared text. */
  default String timeLiteral(String text) {
    return (text.indexOf(' ') < 0 ? "DATE " : "TIMESTAMP ") + textLiteral(text);
  }

  /** What follows a table's name to read it as it was; empty where there is no time travel. */
  default Optional<String> asOf(Instant time) {
    return Optional.empty();
  }

  /** Without these, only whole numbers narrow a search for given keys. */
  default Optional<KeyLiterals> keyLiterals() {
    return Optional.empty();
  }

  // Values

  ColumnType type(ResultSetMetaData columns, int index) throws SQLException;

  /** The columns of a query that gives no row. */
  default List<Column> columns(Session session, String noRows) throws SQLException {
    List<Column> reported =
        session.withResult(
            noRows,
            result -> {
              ResultSetMetaData metadata = result.getMetaData();
              List<Column> columns = new ArrayList<>();
              for (int i = 1; i <= metadata.getColumnCount(); i++) {
                columns.add(new Column(metadata.getColumnLabel(i), type(metadata, i)));
              }
              return columns;
            });
    return refine(session, noRows, reported);
  }

  /** Corrects the types of an empty query's columns where the result's metadata misleads. */
  default List<Column> refine(Session session, String noRows, List<Column> columns)
      throws SQLException {
    return columns;
  }

  /** A boolean as 1 or 0, and any other number as it is. */
  default String asNumber(String value, ColumnType type) {
    return type.kind() == Kind.BOOLEAN ? "CAST(" + value + " AS INTEGER)" : value;
  }

  default String asDouble(String value) {
    return "CAST(" + value + " AS DOUBLE PRECISION)";
  }

  /** A number in a type whose sum loses no digit without an error. */
  default String summable(String value, ColumnType type) {
    return type.floating() ? asDouble(value) : asNumber(value, type);
  }

  /** The value as the database prints it. */
  String asText(String value, ColumnType type);

  /** The printed value, in a form that sorts and groups by code point under any collation. */
  String inCodePointOrder(String value, ColumnType type);

  /** Whether {@link #inCodePointOrder} is known to keep texts that differ in groups apart. */
  default boolean groupsText() {
    return pushdown().isPresent();
  }

  /** Whether its SUM can be trusted. If not, the values are added one by one in Java. */
  default boolean sumsExactly() {
    return true;
  }

  /** A date or a timestamp, in a form that sorts and compares by time. */
  default String inTimeOrder(String value) {
    return value;
  }

  /** An aggregate that is NULL over no rows, unless it counts them. */
  default String aggregate(Total.Operation operation, String argument) {
    return operation.name() + "(" + argument + ")";
  }

  /** The least or the greatest of some bytes. */
  default String extremeOfBytes(Total.Operation end, String value) {
    return aggregate(end, value);
  }

  /** What to group by so that no two different texts share a group. */
  default String groupingOfText(String inCodePointOrder) {
    return inCodePointOrder;
  }

  /** What to select so that {@link #stream} can read the value. */
  String readable(String value, ColumnType type);

  /** Reads a query of {@link #readable} values in bounded memory, calling back for each row. */
  void stream(Session session, String sql, List<ColumnType> types, RowSink sink)
      throws SQLException;
}
