package dev.tieout.cli.diff;

import static java.util.Objects.requireNonNull;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.plan.Datasets;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.schema.Schema;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.engines.ConnectionPools;
import dev.tieout.engines.catalog.Catalog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks at both sides before {@code diff} runs: it finds the key, and refuses what cannot work. */
record DiffSurvey(
    DiffSuite draft, DiffLine line, ConnectionPools pools, Cancellation cancellation) {

  /**
   * The suite to run.
   *
   * @throws Failure if a side cannot be read
   */
  Suite suite() {
    try {
      return survey();
    } catch (UnclearFile unclear) {
      StringBuilder message = new StringBuilder(unclear.problem());
      unclear
          .remedies()
          .forEach(remedy -> message.append(CsvArguments.apply(remedy, line).offer(remedy.when())));
      throw new CommandRefused(message + (unclear.remedies().isEmpty() ? "" : line.passwordNote()));
    }
  }

  private Suite survey() {
    DiffCommand flags = draft.flags();
    Both<Description> untyped = reach(DiffChoices.parse(flags, name -> false));
    Both<List<String>> names =
        Both.from(side -> untyped.on(side).columns().stream().map(Column::name).toList());
    DiffChoices given = DiffChoices.parse(flags, name -> names.any(all -> all.contains(name)));
    DiffColumns columns = new DiffColumns(names, line);
    columns.checkNames(given);
    columns.checkPairs(given, flags.mode() != Mode.ROW_COUNT);
    DiffChoices choices =
        given.key().isEmpty() && flags.mode() != Mode.AGGREGATE
            ? given.withKey(key(given, columns, untyped))
            : given;
    checkWhere(choices, untyped, false);
    Reconciliation definition = definition(choices, true);
    Both<Description> typed = ask(definition, datasets -> datasets.describe(warning -> {}));
    checkWhere(choices, typed, true);
    List<String> numbers =
        flags.mode() == Mode.ROW_COUNT
            ? List.of()
            : ask(definition, datasets -> datasets.pairs(typed)).stream()
                .skip(choices.key().size())
                .filter(pair -> pair.both(type -> type.numeric() && type.kind() != Kind.BOOLEAN))
                // A sum of floats depends on the order of rows, and parity compares each row
                // anyway.
                .filter(
                    pair ->
                        flags.mode() != Mode.PARITY
                            || flags.tolerance != null
                            || pair.both(type -> !type.floating()))
                .map(ColumnPair::name)
                .toList();
    if (choices.key().isEmpty() && flags.mode().comparesRowValues()) {
      String problem = "no primary key is among the compared columns";
      DiffLine keyed =
          line.with(
              "--key", given.columns().isEmpty() ? names.source().get(0) : given.columns().get(0));
      if (flags.tolerance != null) {
        throw keyed.refuse(
            problem + ", and --tolerance needs a key to pair the rows",
            "If this column identifies a row");
      }
      line.terminal()
          .warn(
              problem
                  + ", so a changed row counts as missing on both sides"
                  + keyed.offer("If this column identifies a row"));
    }
    return draft.read(choices, numbers);
  }

  private Both<Description> reach(DiffChoices given) {
    Reconciliation definition =
        definition(new DiffChoices(List.of(), List.of(), List.of(), given.map()), false);
    for (Side side : Side.values()) {
      try {
        queries(definition, side).describe(side.of(definition.source(), definition.target()));
      } catch (Failure failure) {
        suggestTable(side, definition, failure);
        throw failure;
      }
    }
    return ask(definition, Datasets::untyped);
  }

  private void suggestTable(Side side, Reconciliation definition, Failure failure) {
    DiffSide place = draft.sides().on(side);
    String table = place.table();
    if (table == null || failure.getMessage().contains("cannot connect")) {
      return;
    }
    List<String> parts;
    List<String> tables;
    try {
      parts = catalog(side, definition).parts(table);
      tables = catalog(side, definition).tableNames(parts.subList(0, parts.size() - 1));
    } catch (Failure unknown) {
      return;
    }
    String last = parts.get(parts.size() - 1);
    Optional<String> near = Nearest.closeTo(last, tables).filter(name -> !tables.contains(last));
    if (near.isPresent()) {
      String meant =
          new Schema("", parts.subList(0, parts.size() - 1), List.of()).qualify(near.get());
      throw line.withSide(side, place.withTable(meant))
          .refuse("the " + side + " has no table " + table, "Did you mean");
    }
  }

  /** The first primary key, or else unique index, whose columns are on both sides. */
  private List<String> key(DiffChoices given, DiffColumns columns, Both<Description> untyped) {
    Reconciliation definition = definition(given, false);
    List<Both<String>> pairs =
        Stream.concat(
                columns.names().source().stream()
                    .flatMap(
                        name ->
                            columns
                                .partner(name, given)
                                .map(other -> new Both<>(name, other))
                                .stream()),
                definition.mode().comparesRowValues()
                    ? ask(definition, datasets -> datasets.pairs(untyped)).stream()
                        .map(pair -> new Both<>(pair.source().name(), pair.target().name()))
                    : Stream.empty())
            .distinct()
            .toList();
    for (Side side : Side.values()) {
      for (List<String> key : keys(side, definition)) {
        List<String> paired =
            key.stream()
                .flatMap(name -> pairs.stream().filter(pair -> pair.on(side).equals(name)).limit(1))
                .map(Both::source)
                .toList();
        if (paired.size() == key.size()) {
          return paired;
        }
      }
    }
    return List.of();
  }

  private List<List<String>> keys(Side side, Reconciliation definition) {
    String table = draft.sides().on(side).table();
    try {
      return table == null ? List.of() : catalog(side, definition).keysOf(table);
    } catch (Failure unknown) {
      // Whole rows are then compared, with a warning.
      return List.of();
    }
  }

  /** A text file can be asked only once it has its types. */
  private void checkWhere(DiffChoices choices, Both<Description> described, boolean ofTextFiles) {
    String where = draft.flags().where;
    if (where == null) {
      return;
    }
    Reconciliation definition = definition(choices, true);
    for (Side side : Side.values()) {
      Queries queries = queries(definition, side);
      Dataset dataset = side.of(definition.source(), definition.target());
      try {
        if (queries.textFile().isPresent() && ofTextFiles) {
          queries.count(described.on(side).relation(), 0);
        } else if (queries.textFile().isEmpty() && !ofTextFiles) {
          queries.describe(dataset);
        }
      } catch (Failure failure) {
        Side other = side.other();
        throw line.without("--where")
            .with("--" + other + "-where", String.valueOf(draft.where(other)))
            .refuse(
                "the " + side + " refuses --where: " + failure.getMessage(),
                "If only the " + other + " is to be filtered");
      }
    }
  }

  private Reconciliation definition(DiffChoices choices, boolean filtered) {
    return draft.provisional(choices, filtered);
  }

  private <T> T ask(Reconciliation definition, Function<Datasets, T> question) {
    Sides.Outcome<T> outcome =
        Sides.attempt(
            pools,
            definition,
            cancellation,
            sides -> question.apply(new Datasets(definition, sides)));
    T value = outcome.value();
    if (value == null) {
      throw requireNonNull(outcome.failure());
    }
    return value;
  }

  private Queries queries(Reconciliation definition, Side side) {
    return pools.open(draft.sides().on(side).connectionName(), timeout(definition), cancellation);
  }

  private Catalog catalog(Side side, Reconciliation definition) {
    return pools.catalog(
        draft.sides().on(side).connectionName(), timeout(definition), cancellation);
  }

  private static Duration timeout(Reconciliation definition) {
    return definition.errorHandling().queryTimeout();
  }
}
