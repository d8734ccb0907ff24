package dev.tieout.engines.runtime;

import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Selection;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.Transaction;
import dev.tieout.core.writing.Write;
import dev.tieout.engines.query.KeySql;
import dev.tieout.engines.query.RelationSql;
import dev.tieout.engines.query.WriteSql;
import dev.tieout.engines.spi.BeforeAnyRow;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Session;
import dev.tieout.engines.spi.SessionLender;
import dev.tieout.engines.spi.Writes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One transaction on a session of its own. This is the only code that changes a compared table. */
final class JdbcTransaction implements Transaction {
  private static final int MAX_PARAMETERS = 30_000;

  private final Pool pool;
  private final Dialect dialect;
  private final Writes writes;
  private final Writes.Binding binding;
  private final Duration timeout;
  private final Cancellation cancellation;
  private final Connection connection;

  private record Bound(Write write, String sql, List<Cell> operands) {}

  JdbcTransaction(Pool pool, Duration timeout, Cancellation cancellation) {
    this.pool = pool;
    this.dialect = pool.endpoint().dialect();
    this.writes = dialect.writes();
    this.binding = writes.binding().orElseThrow();
    this.timeout = timeout;
    this.cancellation = cancellation;
    connection = pool.connectForWriting(binding.settings());
    try {
      run(writes.frame().before());
      use(
          session -> {
            connection.setAutoCommit(false);
            return session;
          });
      run(writes.frame().within());
    } catch (Failure failure) {
      close();
      throw failure;
    }
  }

  @Override
  public List<Integer> execute(List<Write> batch, boolean mayJoin) {
    return use(
        session -> {
          List<Bound> statements = new ArrayList<>();
          for (Write write : batch) {
            lock(session, write);
            List<Cell> operands = new ArrayList<>();
            statements.add(new Bound(write, sql(operands).statement(write), operands));
          }
          List<Integer> rows = new ArrayList<>();
          while (rows.size() < batch.size()) {
            Bound first = statements.get(rows.size());
            List<Bound> alike =
                statements.subList(rows.size(), batch.size()).stream()
                    .takeWhile(each -> each.sql().equals(first.sql()))
                    .limit(Math.max(1, MAX_PARAMETERS / Math.max(1, first.operands().size())))
                    .toList();
            boolean joins =
                mayJoin
                    && alike.size() > 1
                    && first.write().table().references().isEmpty()
                    && binding.joinsRows(first.write().isIndexed());
            session.countRow();
            rows.addAll(
                joins
                    ? executeJoined(session, alike)
                    : IntStream.of(execute(session, alike)).boxed().toList());
          }
          return rows;
        });
  }

  private void lock(Session session, Write write) throws SQLException {
    List<Cell> operands = new ArrayList<>();
    Optional<String> lock = sql(operands).lock(write);
    if (lock.isPresent()) {
      try (PreparedStatement statement = session.watch(connection.prepareStatement(lock.get()))) {
        bind(statement, operands);
        statement.execute();
      }
      session.countRow();
    }
  }

  private List<Integer> executeJoined(Session session, List<Bound> alike) throws SQLException {
    String sql = sql(new ArrayList<>()).joined(alike.get(0).write(), alike.size());
    try (PreparedStatement statement = session.watch(connection.prepareStatement(sql))) {
      bind(statement, alike.stream().flatMap(each -> each.operands().stream()).toList());
      if (statement.executeUpdate() != alike.size()) {
        throw new SQLException("some rows were not as expected");
      }
    }
    return Collections.nCopies(alike.size(), 1);
  }

  private int[] execute(Session session, List<Bound> alike) throws SQLException {
    try (PreparedStatement statement =
        session.watch(connection.prepareStatement(alike.get(0).sql()))) {
      // The error of a batch quotes its statement, values and all.
      if (alike.size() == 1) {
        bind(statement, alike.get(0).operands());
        return new int[] {statement.executeUpdate()};
      }
      for (Bound each : alike) {
        bind(statement, each.operands());
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  private void bind(PreparedStatement statement, List<Cell> operands) throws SQLException {
    for (int index = 0; index < operands.size(); index++) {
      binding.bind(statement, index + 1, operands.get(index));
    }
  }

  private WriteSql sql(List<Cell> operands) {
    return new WriteSql(
        dialect,
        writes,
        operand -> {
          operands.add(operand);
          return "?";
        },
        binding.sameAs());
  }

  @Override
  public void settle() {
    run(writes.frame().settle());
  }

  @Override
  public void readKeys(
      Relation relation,
      RowLayout layout,
      Selection selection,
      List<List<@Nullable String>> keys,
      RowSink sink) {
    RelationSql.Typed query =
        new RelationSql(dialect, relation)
            .byKeys(layout, selection, keys, KeySql.Use.RUN, List.of());
    use(
        session -> {
          dialect.stream(session, query.sql(), query.types(), sink);
          return session;
        });
  }

  /** To cancel a commit would only leave its outcome unknown. */
  @Override
  public void commit() {
    use(
        new Cancellation(),
        session -> {
          connection.commit();
          return session;
        });
  }

  /** Each of these engines rolls back what a session leaves open. */
  @Override
  public void close() {
    Pool.discard(dialect, connection);
  }

  private void run(List<String> statements) {
    use(
        session -> {
          for (String statement : statements) {
            session.execute(statement);
          }
          return session;
        });
  }

  private <T> T use(SessionLender.Work<T> work) {
    return use(cancellation, work);
  }

  private <T> T use(Cancellation stop, SessionLender.Work<T> work) {
    return pool.watched(
        new Session(connection),
        timeout,
        stop,
        session -> {
          try {
            return work.run(session);
          } catch (SQLException e) {
            throw binding
                .withoutValues(e)
                .<SQLException>map(
                    words ->
                        new BeforeAnyRow(
                            new SQLException(words, e.getSQLState(), e.getErrorCode()),
                            name -> true))
                .orElse(e);
          }
        });
  }
}
