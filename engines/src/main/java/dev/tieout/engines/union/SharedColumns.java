package dev.tieout.engines.union;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.access.Relation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.ColumnType.Kind;
import dev.tieout.core.schema.Namesakes;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Dataset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The columns that the datasets of a list have together. They meet by name, as two sides' do. */
final class SharedColumns {
  private SharedColumns() {}

  static Description of(Dataset list, List<Description> parts) {
    Map<String, Column> shared = new LinkedHashMap<>();
    List<Map<String, Column>> byPart = new ArrayList<>();
    for (Description part : parts) {
      Map<String, Column> own = named(List.copyOf(shared.keySet()), part.columns());
      own.forEach(
          (name, column) ->
              shared.merge(
                  name,
                  column,
                  (known, next) ->
                      new Column(name, holding(known.type(), next.type()).orElse(known.type()))));
      byPart.add(own);
    }
    List<Relation.Part> members = new ArrayList<>();
    for (Description part : parts) {
      members.add(member(part.relation(), byPart.get(members.size()), shared.values()));
    }
    return new Description(
        relation(list, members),
        List.copyOf(shared.values()),
        "",
        parts.stream().allMatch(Description::listsAllColumns),
        parts);
  }

  static Relation relation(Dataset list, List<Relation.Part> parts) {
    Function<Function<Relation, String>, String> all =
        key ->
            parts.stream().map(Relation.Part::relation).map(key).distinct().collect(joining(" + "));
    boolean rowPolicy = parts.stream().anyMatch(part -> part.relation().traits().rowPolicy());
    return new Relation(
        list,
        all.apply(Relation::engine),
        all.apply(Relation::address),
        List.of(),
        null,
        new Relation.Traits("", List.of(), "", null, List.of(), rowPolicy, false),
        parts);
  }

  /** A part's columns, by the names that earlier parts gave them. */
  private static Map<String, Column> named(List<String> known, List<Column> columns) {
    Map<String, String> names = new HashMap<>();
    Namesakes.of(new Both<>(known, columns.stream().map(Column::name).toList()), name -> name)
        .pairs()
        .forEach(pair -> names.put(pair.target(), pair.source()));
    Map<String, Column> named = new LinkedHashMap<>();
    for (Column column : columns) {
      if (named.put(names.getOrDefault(column.name(), column.name()), column) != null) {
        throw new Failure("a part has two columns named " + column.name() + "; rename one");
      }
    }
    return named;
  }

  private static Relation.Part member(
      Relation rows, Map<String, Column> columns, Collection<Column> shared) {
    Map<String, Column> own = new HashMap<>();
    Map<String, String> unfit = new HashMap<>();
    for (Column column : shared) {
      Column found = columns.get(column.name());
      if (found == null) {
        unfit.put(column.name(), "is missing here, and another part has it; leave it out");
      } else if (holding(column.type(), found.type()).isEmpty()) {
        unfit.put(
            column.name(),
            "is %s here and %s in another part; cast one in a query, or leave it out"
                .formatted(found.type().name(), column.type().name()));
      } else if (!found.equals(column)) {
        own.put(column.name(), found);
      }
    }
    return new Relation.Part(rows, own, unfit);
  }

  /** A type under whose rule no value of either is changed. */
  private static Optional<ColumnType> holding(ColumnType one, ColumnType other) {
    if (one.equals(other) || other.equals(ColumnType.UNTYPED)) {
      return Optional.of(one);
    }
    if (one.equals(ColumnType.UNTYPED)) {
      return Optional.of(other);
    }
    if (one.inTicks() != other.inTicks()
        || one.isSet() != other.isSet()
        || !one.parts().equals(other.parts())) {
      return Optional.empty();
    }
    Predicate<Predicate<ColumnType>> both = test -> test.test(one) && test.test(other);
    if (both.test(type -> type.numeric() && !type.floating())) {
      return Optional.of(
          Stream.of(one, other)
              .max(
                  Comparator.<ColumnType>comparingInt(
                          type -> requireNonNullElse(type.places(), Integer.MAX_VALUE))
                      .thenComparing(ColumnType::kind))
              .orElseThrow());
    }
    if (both.test(ColumnType::dated) || both.test(type -> type.kind() == Kind.TIME)) {
      ColumnType finer = digits(other) > digits(one) ? other : one;
      return Optional.of(
          one.kind() == other.kind()
              ? finer
              : new ColumnType(
                  Kind.TIMESTAMP, finer.name(), finer.scale(), finer.inTicks(), List.of()));
    }
    if (one.kind() == other.kind()) {
      return Optional.of(one);
    }
    Set<Kind> kinds = EnumSet.of(one.kind(), other.kind());
    return kinds.equals(Set.of(Kind.TEXT, Kind.UUID)) || kinds.equals(Set.of(Kind.TEXT, Kind.JSON))
        ? Optional.of(one.kind() == Kind.TEXT ? one : other)
        : Optional.empty();
  }

  private static int digits(ColumnType type) {
    return type.kind() == Kind.DATE ? -1 : type.fractionDigits();
  }
}
