package dev.tieout.core.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.Coverage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The two datasets of a reconciliation, as far as some pairs of their columns take them in. */
record ComparedData(
    Reconciliation definition,
    Both<Queries.Description> described,
    Both<SideColumns> columns,
    List<ColumnPair> compared) {

  Coverage coverage(boolean cutOff) {
    Both<Set<Column>> read =
        Both.from(side -> compared.stream().map(pair -> pair.on(side)).collect(toSet()));
    boolean filtered =
        cutOff
            || underRowPolicy()
            || datasets().any(dataset -> dataset.where() != null || dataset.query() != null);
    return new Coverage(
        columns.source().all().stream().filter(read.source()::contains).map(Column::name).toList(),
        new Coverage.LeftOut(
            columns.source().other(read.source()),
            columns.target().other(read.target()),
            !described.all(Queries.Description::listsAllColumns)),
        filtered ? Coverage.Rows.FILTERED : Coverage.Rows.ALL);
  }

  /** Rows that are held against themselves agree whatever became of their copy. */
  void refuseSameRows(Sides sides) {
    boolean oneView =
        described.source().server().equals(described.target().server())
            && (!underRowPolicy()
                || definition.source().connection().equals(definition.target().connection()));
    if (oneView && (writtenAlike() || resolvedAlike(sides))) {
      throw new Failure(
          "source and target read the same table in "
              + described.source().relation().address()
              + ", so comparing them proves nothing; check where each one leads");
    }
  }

  private boolean writtenAlike() {
    Dataset source = definition.source();
    Dataset target = definition.target();
    return described
            .source()
            .relation()
            .traits()
            .identity()
            .equals(described.target().relation().traits().identity())
        && sameSql(source.query(), target.query())
        && sameSql(source.where(), target.where())
        && Objects.equals(source.asOf(), target.asOf())
        && compared.stream().allMatch(pair -> pair.source().name().equals(pair.target().name()));
  }

  /** A view or a query may be no more than another name for the other side. */
  private boolean resolvedAlike(Sides sides) {
    Both<Optional<String>> resolved =
        sides.ask(
            (side, queries) ->
                queries.resolved(
                    described.on(side).relation(),
                    compared.stream().map(pair -> pair.on(side)).toList()));
    return resolved.source().isPresent() && resolved.source().equals(resolved.target());
  }

  private boolean underRowPolicy() {
    return described.any(side -> side.relation().traits().rowPolicy());
  }

  private Both<Dataset> datasets() {
    return new Both<>(definition.source(), definition.target());
  }

  private static boolean sameSql(@Nullable String one, @Nullable String other) {
    return words(one).equals(words(other));
  }

  private static String words(@Nullable String sql) {
    return requireNonNullElse(sql, "").replaceAll("[\\s;]+", " ").strip();
  }
}
