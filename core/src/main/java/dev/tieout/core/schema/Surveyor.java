package dev.tieout.core.schema;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.access.Sides;
import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.catalog.UniqueKey;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.failure.Unreachable;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.schema.Survey.Cause;
import dev.tieout.core.schema.Survey.Obstacle;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.names.Nearest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Survey}. Only a text file has rows read. */
public final class Surveyor {
  private final Catalogs databases;
  private Reconciliation definition;
  private LoaderColumns loader = LoaderColumns.NONE;
  private final Cancellation cancellation;
  private @Nullable Both<List<String>> columns;
  private List<String> key;
  private @Nullable Discovery discovery;
  private @Nullable List<Survey.Numeric> numbers;

  private Surveyor(Catalogs databases, Reconciliation definition, Cancellation cancellation) {
    this.databases = databases;
    this.definition = definition;
    this.cancellation = cancellation;
    key = definition.keyColumns();
  }

  /** What would make a run fail is the survey's obstacle. Only a cancellation is thrown. */
  public static Survey survey(
      Catalogs databases, Reconciliation definition, Cancellation cancellation) {
    Surveyor surveyor = new Surveyor(databases, definition, cancellation);
    Obstacle obstacle;
    try {
      obstacle =
          definition.structure() == null
              ? surveyor.look()
              : surveyor.discover(definition.structure());
    } catch (Failure failure) {
      obstacle = surveyor.obstacle(Cause.OTHER, null, failure, null);
    }
    cancellation.check();
    return new Survey(
        surveyor.columns,
        surveyor.key,
        surveyor.numbers,
        obstacle,
        surveyor.discovery,
        surveyor.loader.equals(LoaderColumns.NONE) ? null : surveyor.loader);
  }

  private @Nullable Obstacle discover(Structure structure) {
    Map<Side, Schema> schemas = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      Dataset dataset = definition.on(side);
      try {
        Catalog catalog = queries(side).catalog(dataset.connection());
        schemas.put(side, catalog.schema(catalog.schemaParts(dataset.schema())));
      } catch (Failure failure) {
        return obstacle(Cause.OTHER, side, failure, null);
      }
    }
    new TableFilter(structure.choices().includeTables(), List.of())
        .idleIn(List.copyOf(schemas.values()))
        .ifPresent(
            idle -> {
              throw new Failure("no table matches " + idle + ", which is to be included");
            });
    discovery =
        Discovery.of(
            Both.from(side -> requireNonNull(schemas.get(side))),
            structure.choices(),
            queries(Side.TARGET).catalog(definition.target().connection()));
    return null;
  }

  private @Nullable Obstacle look() {
    Reconciliation whole = rowsOf(side -> definition.on(side).whole());
    for (Side side : Side.values()) {
      try {
        queries(side).describe(whole.on(side));
      } catch (Failure failure) {
        String nearest = failure instanceof Unreachable ? null : nearestTable(side);
        return obstacle(nearest == null ? Cause.OTHER : Cause.TABLE, side, failure, nearest);
      }
    }
    Both<Description> untyped = ask(whole, Datasets::untyped);
    Dataset target = definition.target();
    loader =
        LoaderColumns.of(definition, untyped, queries(Side.TARGET).catalog(target.connection()));
    definition =
        definition.with(
            definition.mode(),
            new Both<>(definition.source(), target.without(loader.columns())),
            definition.keyColumns());
    columns =
        Both.from(
            side ->
                untyped.on(side).columns().stream()
                    .map(Column::name)
                    .filter(
                        name ->
                            definition.on(side).excludeColumns().stream()
                                .noneMatch(glob -> TableFilter.matches(glob, name)))
                    .toList());
    if (key.isEmpty() && definition.mode() != Mode.AGGREGATE) {
      key = UniqueKey.firstShared(pairing(untyped).partners(), this::keys);
    }
    Obstacle refused = tryWhere(false, side -> queries(side).describe(definition.on(side)));
    if (refused != null) {
      return refused;
    }
    Both<Description> typed =
        ask(rowsOf(definition::on), datasets -> datasets.describe(warning -> {}));
    numbers = definition.mode() == Mode.ROW_COUNT ? List.of() : numbers(pairing(typed));
    // A text file can be asked only once it has its types.
    return tryWhere(true, side -> queries(side).count(typed.on(side).relation(), 0));
  }

  private @Nullable Obstacle tryWhere(boolean ofTextFiles, Consumer<Side> question) {
    for (Side side : Side.values()) {
      try {
        if (definition.on(side).where() != null
            && queries(side).textFile().isPresent() == ofTextFiles) {
          question.accept(side);
        }
      } catch (Failure failure) {
        return obstacle(Cause.WHERE, side, failure, null);
      }
    }
    return null;
  }

  private static List<Survey.Numeric> numbers(Pairing pairing) {
    Map<Column, Column> pairs = pairing.allPairs();
    pairing.sourceKeys().forEach(pairs::remove);
    List<Survey.Numeric> numbers = new ArrayList<>();
    pairs.forEach(
        (source, target) -> {
          Both<ColumnType> types = new Both<>(source.type(), target.type());
          if (types.all(type -> type.numeric() && type.kind() != ColumnType.Kind.BOOLEAN)) {
            numbers.add(new Survey.Numeric(source.name(), types.any(ColumnType::floating)));
          }
        });
    return numbers;
  }

  private List<UniqueKey> keys(Side side) {
    return lookUp(side, Catalog::keysOf).orElse(List.of());
  }

  private @Nullable String nearestTable(Side side) {
    return lookUp(side, Surveyor::nearestTo).flatMap(name -> name).orElse(null);
  }

  private static Optional<String> nearestTo(Catalog catalog, String table) {
    List<String> parts = catalog.parts(table);
    List<String> schema = parts.subList(0, parts.size() - 1);
    String name = parts.get(schema.size());
    List<String> tables = catalog.tableNames(schema);
    return Nearest.closeTo(name, tables)
        .filter(near -> !tables.contains(name))
        .map(new Schema("", schema, List.of(), Set.of(), false, List.of())::qualify);
  }

  /** Empty for a query or a file, and where the catalog does not answer: a run needs none of it. */
  private <T> Optional<T> lookUp(Side side, BiFunction<Catalog, String, T> question) {
    Dataset first = definition.on(side).each().get(0);
    String connection = first.connection();
    try {
      return Optional.ofNullable(first.table())
          .filter(table -> !databases.isFile(connection))
          .map(
              table ->
                  question.apply(databases.catalog(connection, timeout(), cancellation), table));
    } catch (Failure unknown) {
      return Optional.empty();
    }
  }

  private Obstacle obstacle(
      Cause suspected, @Nullable Side side, Failure failure, @Nullable String nearestTable) {
    if (failure instanceof UnclearFile file) {
      return new Obstacle(Cause.FILE, side, file.problem(), null, file.remedies());
    }
    Cause cause =
        !(failure instanceof Unreachable unreachable)
            ? suspected
            : switch (unreachable.reason()) {
              case CERTIFICATE -> Cause.CERTIFICATE;
              case PASSWORD -> Cause.PASSWORD;
              case OTHER -> Cause.OTHER;
            };
    return new Obstacle(
        cause, side, failure.messageAt(definition.reporting().level()), nearestTable, List.of());
  }

  /** Any column may become a measure, so totals stand as rows. */
  private Reconciliation rowsOf(Function<Side, Dataset> datasets) {
    Mode mode = definition.mode() == Mode.ROW_COUNT ? Mode.ROW_COUNT : Mode.ROW_CHECKSUM;
    return definition.with(mode, Both.from(datasets), key);
  }

  private Pairing pairing(Both<Description> described) {
    return new Pairing(rowsOf(definition::on), described, warning -> {});
  }

  private <T> T ask(Reconciliation rows, Function<Datasets, T> question) {
    return Sides.attempt(
            databases, rows, cancellation, sides -> question.apply(new Datasets(rows, sides)))
        .orThrow();
  }

  private Queries queries(Side side) {
    return databases.open(definition, definition.on(side), cancellation);
  }

  private Duration timeout() {
    return definition.errorHandling().queryTimeout();
  }
}
