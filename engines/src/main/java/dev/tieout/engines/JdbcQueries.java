package dev.tieout.engines;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Axis;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Condition;
import dev.tieout.core.access.Grid;
import dev.tieout.core.access.Lookup;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.access.Total;
import dev.tieout.core.access.Usage;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.engines.files.CsvFile;
import dev.tieout.engines.files.FileDialect;
import dev.tieout.engines.sql.CellText;
import dev.tieout.engines.sql.Dialect;
import dev.tieout.engines.sql.KeySql;
import dev.tieout.engines.sql.Probe;
import dev.tieout.engines.sql.Pushdown;
import dev.tieout.engines.sql.RelationSql;
import dev.tieout.engines.sql.RowHash;
import dev.tieout.engines.sql.SegmentSql;
import dev.tieout.engines.sql.Session;
import dev.tieout.engines.sql.Sessions;
import dev.tieout.engines.sql.TimeTravel;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Answers core's questions about one connection in SQL, and keeps the account of their cost. */
final class JdbcQueries implements Queries {
  private final Pool pool;
  private final Dialect dialect;
  private final Proofs proofs;
  private final Connection settings;
  private final Duration timeout;
  private final Cancellation cancellation;
  private final AtomicReference<Usage> usage = new AtomicReference<>(Usage.NONE);

  JdbcQueries(
      Pool pool, Proofs proofs, Connection settings, Duration timeout, Cancellation cancellation) {
    this.pool = pool;
    this.dialect = pool.endpoint().dialect();
    this.proofs = proofs;
    this.settings = settings;
    this.timeout = timeout;
    this.cancellation = cancellation;
  }

  @Override
  public Description describe(Dataset dataset) {
    if (dataset.asOf() != null && TimeTravel.clause(dataset, dialect).isEmpty()) {
      throw new Failure(
          "connection "
              + dataset.connection()
              + ": as_of cannot be applied, since this database has no time travel; leave it out to compare the rows as they are now");
    }
    return csv()
        .map(csv -> csv.describe(dataset))
        .orElseGet(() -> timed(session -> describer(session).describe(dataset)));
  }

  @Override
  public Relation describeAgain(Relation relation) {
    if (dialect instanceof FileDialect file) {
      return file.asNow(relation.dataset());
    }
    return timed(session -> describer(session).describeAgain(relation));
  }

  @Override
  public Optional<String> resolved(Relation relation, List<Column> columns) {
    String selected =
        columns.isEmpty()
            ? "1"
            : columns.stream().map(column -> dialect.quote(column.name())).collect(joining(", "));
    try {
      return use(
          session ->
              dialect.inspection().resolved(session, sql(relation).select(selected, List.of())));
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.PERMANENT) {
        throw failure;
      }
      return Optional.empty(); // the user may not see how a view is defined
    }
  }

  private Describer describer(Session session) {
    return new Describer(session, pool.endpoint(), settings.allowRowSecurity());
  }

  @Override
  public Optional<TextFile> textFile() {
    return csv().map(csv -> csv);
  }

  @Override
  public long count(Relation relation, long limit) {
    return count(relation, List.of(), limit);
  }

  @Override
  public boolean isEmpty(Relation relation, Selection selection) {
    // An unknown database may compare its dates as text.
    boolean understood =
        dialect.pushdown().isPresent()
            || requireNonNull(selection.axis()).unit() == Axis.Unit.NUMBER;
    return understood && count(relation, new SegmentSql(dialect, selection).conditions(), 1) == 0;
  }

  private long count(Relation relation, List<String> conditions, long limit) {
    RelationSql rows = sql(relation);
    String sql =
        limit < Long.MAX_VALUE && dialect.pushdown().isPresent()
            ? "SELECT COUNT(*) FROM ("
                + rows.select("1 AS one", conditions)
                + " LIMIT "
                + limit
                + ") tieout_first"
            : rows.select(dialect.aggregate(Total.Operation.COUNT, "*"), conditions);
    return Math.min(limit, use(session -> session.query(sql, row -> row.getLong(1)).get(0)));
  }

  @Override
  public Estimate estimate(Relation relation, Selection selection) {
    Optional<Pushdown> pushdown = dialect.pushdown();
    if (pushdown.isEmpty()) {
      return new Estimate(0, 1);
    }
    String sql =
        sql(relation)
            .select(sql(relation).everyColumn(), new SegmentSql(dialect, selection).conditions());
    return use(session -> pushdown.get().estimate(session, sql, !relation.table().isEmpty()));
  }

  @Override
  public void read(Relation relation, List<Column> columns, Selection selection, RowSink sink) {
    stream(sql(relation).rows(columns, new SegmentSql(dialect, selection).conditions()), sink);
  }

  @Override
  public void readKeys(
      Relation relation,
      RowLayout layout,
      Selection selection,
      List<List<@Nullable String>> keys,
      RowSink sink) {
    List<String> conditions =
        new ArrayList<>(new KeySql(dialect, layout.keys(), selection.side()).narrowing(keys));
    conditions.addAll(new SegmentSql(dialect, selection).conditions());
    stream(sql(relation).rows(layout.toRead(selection.side()), conditions), sink);
  }

  @Override
  public Lookup lookup(
      Relation relation,
      List<Column> shown,
      List<ColumnPair> keyColumns,
      Side side,
      List<List<@Nullable String>> keys) {
    return new KeySql(dialect, keyColumns, side).lookup(relation, shown, keys);
  }

  @Override
  public void totals(
      Relation relation,
      List<Column> groups,
      List<Total> totals,
      List<Condition> conditions,
      RowSink sink) {
    if (!allowsStreaming() && sql(relation).totalsRowByRow(groups, totals)) {
      throw new Failure(
          "connection "
              + relation.dataset().connection()
              + ": these totals need every row of this database, which allow_streaming:"
              + " false forbids");
    }
    stream(sql(relation).totals(groups, totals, conditions), sink);
  }

  @Override
  public boolean canChecksum(ColumnPair pair) {
    return dialect.pushdown().isPresent() && CellText.exists(pair);
  }

  @Override
  public Set<Checksum.Hash> hashes() {
    return dialect.pushdown().map(Pushdown::hashes).orElse(Set.of());
  }

  @Override
  public boolean confirms(Relation relation, Side side, Checksum checksum) {
    if (dialect.pushdown().orElseThrow().testedOnServer()) {
      return checksum.columns().stream()
          .allMatch(
              pair -> hashesRightly(relation.dataset().connection(), pair.on(side).type().kind()));
    }
    try {
      return use(session -> new OwnRows(session, sql(relation), side, checksum).check())
          != OwnRows.Outcome.WRONG;
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.PERMANENT) {
        throw failure;
      }
      return false; // if the table is at fault, streaming it will say so
    }
  }

  /** The probe has only the commonest types, and a server may be an imitation of the tested one. */
  boolean hashesRightly(String connection, ColumnType.Kind kind) {
    Boolean known = proofs.kinds().get(kind);
    if (known == null) {
      known = new Doctor(connection, pool.endpoint(), this).findsNoFault(kind);
      proofs.kinds().put(kind, known);
    }
    return known;
  }

  @Override
  public boolean scalesOut() {
    return dialect.pushdown().filter(Pushdown::scalesOut).isPresent();
  }

  @Override
  public Optional<String> hashSignature(Checksum.Hash hash) {
    if (!hashes().contains(hash)) {
      return Optional.empty();
    }
    Optional<String> known = proofs.signatures().get(hash);
    if (known != null) {
      return known;
    }
    Optional<String> signature;
    try {
      signature = use(session -> new Probe(dialect, session).signature(hash));
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.PERMANENT) {
        throw failure;
      }
      signature = Optional.empty(); // the server lacks a function, as MySQL 9 lacks MD5
    }
    proofs.signatures().put(hash, signature);
    return signature;
  }

  @Override
  public List<Digest> digest(
      Relation relation, Side side, Checksum checksum, Selection selection, Grid grid) {
    SegmentSql segment = new SegmentSql(dialect, selection);
    String values =
        segment.bucket(grid) + ", COUNT(*), " + new RowHash(dialect, side).sum(checksum);
    String sql = sql(relation).select(values, segment.conditions()) + " GROUP BY 1";
    return use(
        session -> {
          dialect.pushdown().orElseThrow().favourBuckets(session);
          return session.query(sql, JdbcQueries::readDigest);
        });
  }

  @Override
  public RowCost measure(Relation relation, Side side, Checksum checksum) {
    return use(session -> new RowCosts(session, sql(relation), side, checksum).measure());
  }

  @Override
  public boolean allowsStreaming() {
    return settings.allowStreaming();
  }

  @Override
  public Usage usage() {
    return requireNonNull(usage.get());
  }

  private static Digest readDigest(ResultSet row) throws SQLException {
    int bucket = row.getInt(1);
    return new Digest(
        row.wasNull() ? null : bucket,
        row.getLong(2),
        new BigDecimal(row.getString(3)).toBigIntegerExact());
  }

  private Optional<CsvFile> csv() {
    return dialect instanceof FileDialect file ? file.csv(sessions()) : Optional.empty();
  }

  Sessions sessions() {
    return new Sessions() {
      @Override
      public <T> T use(Work<T> work) {
        return JdbcQueries.this.use(work);
      }
    };
  }

  private RelationSql sql(Relation relation) {
    return new RelationSql(dialect, relation);
  }

  private void stream(RelationSql.Typed query, RowSink sink) {
    use(
        session -> {
          dialect.stream(session, query.sql(), query.types(), sink);
          return session;
        });
  }

  private <T> T use(Sessions.Work<T> work) {
    return timed(
        session -> {
          if (settings.allowRowSecurity()) {
            dialect.inspection().admitRowPolicies(session);
          }
          return work.run(session);
        });
  }

  private <T> T timed(Sessions.Work<T> work) {
    return pool.read(
        timeout,
        cancellation,
        session -> {
          long start = System.nanoTime();
          try {
            return work.run(session);
          } finally {
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            usage.accumulateAndGet(
                new Usage(session.queries(), session.rows(), millis), Usage::plus);
          }
        });
  }
}
