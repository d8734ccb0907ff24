package dev.tieout.core.repair;

import static java.util.stream.Collectors.groupingBy;

import dev.tieout.core.catalog.Index;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.core.writing.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What each move does to the values of unique keys and foreign keys, which ties it to others. */
final class Ties {
  /** A row has a unique value, or it refers to one. */
  enum Role {
    TAKES,
    FREES,
    NEEDS,
    RELEASES
  }

  /** A value of some columns of a table. Texts that a collation may call equal have one token. */
  record Token(List<String> table, List<String> columns, List<String> value) {}

  /** {@code places} are the columns of the move's own row. */
  record Tie(Role role, Token token, List<Integer> places, boolean deferrable) {}

  private record Key(
      List<String> table,
      List<String> columns,
      List<Integer> places,
      boolean own,
      boolean deferrable) {}

  private final RowStore store;
  private final Map<RepairedTable, Set<Key>> keys = new HashMap<>();

  Ties(List<RepairedTable> tables, RowStore store) {
    this.store = store;
    Map<List<String>, List<RepairedTable>> byName =
        tables.stream().collect(groupingBy(table -> table.target.name()));
    for (RepairedTable table : tables) {
      List<String> name = table.target.name();
      table.target.indexes().stream()
          .filter(index -> index.isKey() && !index.partial())
          .map(Index::read)
          .forEach(read -> add(table, new Key(name, read, table.placesOf(read), true, false)));
      for (TargetTable.Reference reference : table.target.references()) {
        add(
            table,
            new Key(
                name, reference.referenced(), table.placesOf(reference.referenced()), true, false));
        for (RepairedTable child : byName.getOrDefault(reference.child(), List.of())) {
          add(
              child,
              new Key(
                  name,
                  reference.referenced(),
                  child.placesOf(reference.columns()),
                  false,
                  reference.deferrable()));
        }
      }
    }
  }

  private void add(RepairedTable table, Key key) {
    if (!key.places().isEmpty()) {
      keys.computeIfAbsent(table, first -> new LinkedHashSet<>()).add(key);
    }
  }

  List<Tie> of(Move move) {
    List<Key> touched =
        keys.getOrDefault(move.table(), Set.of()).stream()
            .filter(
                key ->
                    move.verb() != Write.Verb.UPDATE
                        || key.places().stream().anyMatch(move.columns()::get))
            .toList();
    List<Tie> ties = new ArrayList<>();
    if (!touched.isEmpty() && move.before() != null) {
      List<Cell> row = store.get(move.before());
      touched.forEach(
          key -> tie(key.own() ? Role.FREES : Role.RELEASES, key, row).ifPresent(ties::add));
    }
    if (!touched.isEmpty() && move.after() != null) {
      List<Cell> row = store.get(move.after());
      touched.forEach(
          key -> tie(key.own() ? Role.TAKES : Role.NEEDS, key, row).ifPresent(ties::add));
    }
    return ties;
  }

  /** None where a value is NULL, or is left to the column's default. */
  private static Optional<Tie> tie(Role role, Key key, List<Cell> row) {
    List<String> value = new ArrayList<>();
    for (int place : key.places()) {
      if (row.get(place) instanceof Cell.Null) {
        return Optional.empty();
      }
      value.add(
          row.get(place) instanceof Cell.Exact exact
              ? Numbers.plain(exact.number())
              : ComparedText.caseFolded(row.get(place).text().stripTrailing()));
    }
    return Optional.of(
        new Tie(
            role,
            new Token(key.table(), key.columns(), List.copyOf(value)),
            key.places(),
            key.deferrable()));
  }
}
