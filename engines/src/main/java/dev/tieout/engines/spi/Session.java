package dev.tieout.engines.spi;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One use of one open connection. Another thread can stop its query. */
public final class Session {
  private static final int COUNTED_AT_ONCE = 4096;

  private final Connection connection;
  private final String mark;
  private final Duration lockWait;
  private final AtomicLong rows = new AtomicLong();
  private volatile @Nullable Statement running;
  private volatile boolean stopped;
  private volatile int queries;
  private volatile boolean pausing;
  private @Nullable String held;
  private long nextPause = Long.MAX_VALUE;
  private LongUnaryOperator pause = rowsSoFar -> Long.MAX_VALUE;

  /** Reads the row at which a result stands. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public Session(Connection connection) {
    this(connection, "", Duration.ZERO);
  }

  /** {@code mark} is a comment that stands before each query. */
  public Session(Connection connection, String mark, Duration lockWait) {
    this.connection = connection;
    this.mark = mark;
    this.lockWait = lockWait;
  }

  /** How long the server is to let a query wait for a lock; zero for no limit. */
  public Duration lockWait() {
    return lockWait;
  }

  /** The query as the server's list of sessions is to show it. */
  public String marked(String sql) {
    return mark + sql;
  }

  /**
   * After so many rows a result waits for {@code wait}, which says after how many it does again.
   */
  public void pauseAt(long row, LongUnaryOperator wait) {
    nextPause = row;
    pause = wait;
  }

  /** Whether the silence is of our own making. */
  public boolean isPausing() {
    return pausing;
  }

  public Connection connection() throws SQLException {
    if (held != null) {
      execute("");
    }
    return connection;
  }

  /**
   * Runs SQL that gives no rows before anything else, in one round trip with what follows it. The
   * driver has to take several statements at once.
   */
  public void executeWithNext(String sql) {
    held = withHeld(sql);
  }

  /** Runs SQL as it is written. A failure leaves the statement open: the session is dropped. */
  public void execute(String sql) throws SQLException {
    Statement statement = plainStatement();
    statement.execute(withHeld(sql));
    statement.close();
  }

  /** Reads a small result whole. */
  public <T> List<T> query(String sql, RowReader<T> reader) throws SQLException {
    List<T> values = new ArrayList<>();
    return withResult(
        sql,
        result -> {
          while (result.next()) {
            values.add(reader.read(result));
          }
          return values;
        });
  }

  /** Does something with the row at which a result stands. */
  public interface RowVisitor {
    void visit(ResultSet row) throws SQLException;
  }

  public void forEach(String sql, RowVisitor visitor) throws SQLException {
    withResult(
        sql,
        result -> {
          while (result.next()) {
            visitor.visit(result);
          }
          return result;
        });
  }

  /** The first column of a small result. */
  public List<String> texts(String sql) throws SQLException {
    return query(sql, row -> row.getString(1));
  }

  /** The text of each column in a result's first row. */
  public List<@Nullable String> firstRow(String sql) throws SQLException {
    return query(
            sql,
            row -> {
              List<@Nullable String> texts = new ArrayList<>();
              for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                texts.add(row.getString(i));
              }
              return texts;
            })
        .get(0);
  }

  /** Counts a query's rows as they come, and has the driver stop at the limit. */
  public long countUpTo(String sql, int limit) throws SQLException {
    Statement statement = plainStatement();
    statement.setMaxRows(limit);
    statement.setFetchSize(Math.min(limit, COUNTED_AT_ONCE));
    countQuery();
    ResultSet result = resultOf(statement, sql);
    long count = 0;
    while (count < limit && result.next()) {
      count++;
    }
    statement.close();
    return count;
  }

  /** Hands over a result that stands before its first row. */
  public <T> T withResult(String sql, RowReader<T> reader) throws SQLException {
    Statement statement = plainStatement();
    countQuery();
    T value = reader.read(resultOf(statement, sql));
    statement.close();
    return value;
  }

  /** Makes the statement the one that a cancellation stops. */
  public <S extends Statement> S watch(S statement) {
    running = statement;
    return statement;
  }

  public synchronized void countQuery() throws SQLException {
    checkRunning();
    queries++;
  }

  /** Called for each row of a large result: it is the sign of life that holds off the timeout. */
  public void countRow() throws SQLException {
    long count = rows.getPlain() + 1;
    rows.setOpaque(count);
    if (count == nextPause) {
      pausing = true;
      nextPause = pause.applyAsLong(count);
      pausing = false;
    }
    checkRunning();
  }

  public long rows() {
    return rows.get();
  }

  public int queries() {
    return queries;
  }

  public void stop(Sessions engine) throws SQLException {
    stopped = true;
    engine.cancel(connection, running);
  }

  public void sever(Sessions engine) throws SQLException {
    engine.sever(connection);
  }

  private ResultSet resultOf(Statement statement, String sql) throws SQLException {
    if (held == null) {
      return statement.executeQuery(marked(sql));
    }
    boolean hasRows = statement.execute(withHeld(marked(sql)));
    while (!hasRows && statement.getUpdateCount() >= 0) {
      hasRows = statement.getMoreResults();
    }
    if (!hasRows) {
      throw new SQLException("the query gave no result");
    }
    return statement.getResultSet();
  }

  private String withHeld(String sql) {
    String all = held == null ? sql : held + "; " + sql;
    held = null;
    return all;
  }

  private void checkRunning() throws SQLException {
    if (stopped) {
      throw new SQLException("stopped");
    }
  }

  private Statement plainStatement() throws SQLException {
    Statement statement = watch(connection.createStatement());
    statement.setEscapeProcessing(false);
    return statement;
  }
}
