package dev.tieout.engines.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Queries;
import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.writing.Target;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.core.writing.Transaction;
import dev.tieout.core.writing.Write;
import dev.tieout.engines.query.WriteSql;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.TableShape;
import dev.tieout.engines.spi.Writes;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection as the target of a repair. */
public final class JdbcTarget implements Target {
  private final Pool pool;
  private final Dialect dialect;
  private final JdbcQueries queries;
  private final Catalog catalog;
  private final Duration timeout;
  private final Cancellation cancellation;
  private final Map<List<String>, Schema> schemas = new HashMap<>();

  public JdbcTarget(
      String connection,
      Pool pool,
      JdbcQueries queries,
      Duration timeout,
      Cancellation cancellation) {
    this.pool = pool;
    this.dialect = pool.endpoint().dialect();
    this.queries = queries;
    this.catalog = queries.catalog(connection);
    this.timeout = timeout;
    this.cancellation = cancellation;
  }

  @Override
  public boolean takesTransactions() {
    return dialect.writes().binding().isPresent();
  }

  @Override
  public TargetTable describe(Queries.Description described) {
    TableShape shape =
        queries.use(session -> dialect.writes().shape(session, described.relation().table()));
    List<String> name = shape.name();
    Optional<Schema.Table> listed =
        schemas.computeIfAbsent(schemaOf(name), catalog::schema).tables().stream()
            .filter(table -> table.name().equals(name.get(name.size() - 1)))
            .findFirst();
    List<Schema.Field> fields = listed.map(Schema.Table::columns).orElse(List.of());
    Set<TargetTable.Trait> traits = new HashSet<>(shape.traits());
    listed.filter(Schema.Table::view).ifPresent(view -> traits.add(TargetTable.Trait.VIEW));
    return new TargetTable(
        name,
        described.columns().stream()
            .map(
                column ->
                    column(
                        column,
                        shape.declared().get(column.name()),
                        fields.stream()
                            .filter(field -> field.name().equals(column.name()))
                            .findFirst()
                            .orElse(null)))
            .toList(),
        listed.map(Schema.Table::indexes).orElse(List.of()),
        shape.references(),
        traits);
  }

  private static TargetColumn column(
      Column column, TableShape.@Nullable Declared declared, Schema.@Nullable Field field) {
    if (declared != null) {
      return new TargetColumn(
          column.name(), column.type(), declared.sqlType(), declared.filling(), field);
    }
    String filledBy = field == null ? null : field.filledBy();
    boolean generated =
        Schema.Field.GENERATED.equals(filledBy)
            || (column.type().kind() == ColumnType.Kind.BINARY
                && column.type().name().matches("timestamp|rowversion"));
    TargetColumn.Filling filling =
        generated
            ? TargetColumn.Filling.GENERATED
            : Schema.Field.COUNTED.equals(filledBy)
                ? TargetColumn.Filling.IDENTITY
                : TargetColumn.Filling.NONE;
    return new TargetColumn(column.name(), column.type(), column.type().name(), filling, field);
  }

  @Override
  public List<Long> children(TargetTable.Reference reference, List<Write> writes) {
    WriteSql sql = WriteSql.withLiterals(dialect);
    String counts =
        writes.stream()
            .map(write -> "(SELECT COUNT(*) " + sql.children(reference, write) + ")")
            .collect(joining(", "));
    return queries
        .use(session -> session.firstRow("SELECT " + counts + dialect.writes().fromNothing()))
        .stream()
        .map(count -> Long.valueOf(requireNonNull(count)))
        .toList();
  }

  @Override
  public void print(List<String> comments, Iterator<Write> writes, Appendable script)
      throws IOException {
    Writes engine = dialect.writes();
    Writes.Frame frame = engine.frame();
    for (String comment : Stream.concat(comments.stream(), engine.advice().stream()).toList()) {
      script.append("-- ").append(comment.replaceAll("[^ -~]|[\\\\&$]", "?")).append('\n');
    }
    if (!writes.hasNext()) {
      return;
    }
    print(
        Stream.of(
                frame.before().stream(), Stream.ofNullable(frame.begin()), frame.within().stream())
            .flatMap(Function.identity()),
        script);
    while (writes.hasNext()) {
      print(WriteSql.script(dialect, engine, writes.next()).stream(), script);
    }
    print(Stream.concat(frame.settle().stream(), Stream.ofNullable(frame.commit())), script);
  }

  private static void print(Stream<String> statements, Appendable script) throws IOException {
    for (String statement : statements.toList()) {
      script.append(statement).append(";\n");
    }
  }

  @Override
  public Transaction begin() {
    return new JdbcTransaction(pool, timeout, cancellation);
  }

  @Override
  public List<Schema.Counter> countersBehind(TargetTable table) {
    String name = table.name().get(table.name().size() - 1);
    return catalog.counters(schemaOf(table.name()), (owner, column) -> owner.equals(name)).stream()
        .filter(Schema.Counter::isBehind)
        .toList();
  }

  private static List<String> schemaOf(List<String> table) {
    return table.subList(0, table.size() - 1);
  }
}
