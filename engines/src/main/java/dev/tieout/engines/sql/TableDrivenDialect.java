package dev.tieout.engines.sql;

import dev.tieout.core.access.RowSink;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * A dialect that a {@link TypeTable} mostly describes. Dates and times are read as text, since
 * drivers pass them through the JVM's time zone and calendar.
 */
public abstract class TableDrivenDialect implements Dialect {
  private static final int FETCH_ROWS = 1000;

  private final String engine;
  private final SqlScanner.Syntax syntax;
  private final TypeTable types;

  protected TableDrivenDialect(String engine, SqlScanner.Syntax syntax, TypeTable types) {
    this.engine = engine;
    this.syntax = syntax;
    this.types = types;
  }

  /** Statements that set up each new session. */
  protected List<String> sessionSettings() {
    return List.of();
  }

  /** Whether to read in a transaction, and to roll back whatever a query may have written. */
  protected boolean readsInTransaction() {
    return true;
  }

  /** The name by which the table knows a type. */
  protected String typeName(String reported) {
    return reported;
  }

  protected ResultRows.CellReader reader(ColumnType type) {
    return ResultRows.reader(type.kind(), false, ResultRows.THROUGH_STRING);
  }

  @Override
  public String engine(Connection connection) {
    return engine;
  }

  @Override
  public void prepare(Connection connection, boolean forScripts) throws SQLException {
    for (String setting : sessionSettings()) {
      new Session(connection).execute(setting);
    }
    if (!forScripts && readsInTransaction()) {
      connection.setAutoCommit(false);
    }
  }

  @Override
  public void end(Connection connection) throws SQLException {
    if (readsInTransaction()) {
      connection.rollback();
    }
  }

  @Override
  public void abort(Connection connection) throws SQLException {
    if (readsInTransaction()) {
      // Some drivers commit on closing, and some refuse to close within a transaction.
      connection.abort(Runnable::run);
    } else {
      connection.close();
    }
  }

  @Override
  public SqlScanner.Syntax syntax() {
    return syntax;
  }

  @Override
  public ColumnType type(ResultSetMetaData columns, int index) throws SQLException {
    String name = typeName(String.valueOf(columns.getColumnTypeName(index)));
    return types.type(name, columns.getPrecision(index), columns.getScale(index));
  }

  @Override
  public String asText(String value, ColumnType type) {
    return types.printed(value, type.name());
  }

  @Override
  public boolean groupsText() {
    return true;
  }

  @Override
  public String readable(String value, ColumnType type) {
    if (type.numeric()) {
      return asNumber(value, type);
    }
    return type.kind() == Kind.BINARY ? value : types.printed(value, type.name());
  }

  @Override
  public void stream(Session session, String sql, List<ColumnType> columns, RowSink sink)
      throws SQLException {
    Statement statement = session.watch(session.connection().createStatement());
    statement.setEscapeProcessing(false);
    statement.setFetchSize(FETCH_ROWS);
    session.countQuery();
    ResultRows.copy(
        session, statement.executeQuery(sql), columns.stream().map(this::reader).toList(), sink);
    statement.close();
  }

  /** Quotes a text or a name for an engine in which a backslash escapes. */
  protected static String escaped(char quote, String text) {
    String inside =
        text.replace("\\", "\\\\")
            .replace(String.valueOf(quote), "\\" + quote)
            .replace("\n", "\\n")
            .replace("\r", "\\r");
    return quote + inside + quote;
  }
}
