package dev.tieout.core.schema;

import dev.tieout.core.access.Queries;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.core.suite.names.Wildcard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns that one side has, and those of them that its dataset selects. */
public final class SideColumns {

  private final Side side;
  private final Dataset dataset;
  private final List<Column> all;
  private final boolean listsAll;
  private final List<String> granted;
  private final Map<String, List<Column>> byFoldedName;

  public SideColumns(Side side, Dataset dataset, Queries.Description described) {
    this.side = side;
    this.dataset = dataset;
    this.all = described.columns();
    this.listsAll = described.listsAllColumns();
    this.granted = described.relation().traits().granted();
    this.byFoldedName = all.stream().collect(Collectors.groupingBy(c -> Namesakes.fold(c.name())));
    Set<String> seen = new HashSet<>();
    for (Column column : all) {
      if (!seen.add(column.name())) {
        throw new Failure(where() + " has two columns named " + column.name() + "; rename one");
      }
    }
  }

  public List<Column> all() {
    return all;
  }

  /** The names of the columns that are not among these. */
  public List<String> other(Set<Column> compared) {
    return Stream.concat(
            all.stream().filter(column -> !compared.contains(column)).map(Column::name),
            unlisted().stream())
        .toList();
  }

  /** The excluded columns that the database does not list for this user. */
  private List<String> unlisted() {
    return dataset.excludeColumns().stream()
        .filter(name -> !listsAll && !name.contains("*") && find(name).isEmpty())
        .toList();
  }

  boolean listsColumns() {
    return !dataset.columns().isEmpty();
  }

  /** The listed columns, or all but the excluded ones. */
  List<Column> selected(Consumer<String> warnings) {
    if (!listsAll && !listsColumns() && unlisted().isEmpty() && all.size() == granted.size()) {
      throw denied("some of its columns");
    }
    List<Column> chosen =
        new ArrayList<>(
            listsColumns() ? dataset.columns().stream().map(this::get).distinct().toList() : all);
    for (String excluded : dataset.excludeColumns()) {
      if (excluded.contains("*")) {
        chosen.removeIf(
            column -> Wildcard.matches(Namesakes.fold(excluded), Namesakes.fold(column.name())));
      } else if (listsAll || find(excluded).isPresent()) {
        find(excluded)
            .ifPresentOrElse(
                chosen::remove,
                () ->
                    warnings.accept(
                        "exclude_columns names " + excluded + ", which the " + side + " lacks"));
      }
    }
    List<Column> denied =
        chosen.stream()
            .filter(column -> !granted.isEmpty() && !granted.contains(column.name()))
            .toList();
    if (!denied.isEmpty()) {
      throw denied(names(denied));
    }
    return chosen;
  }

  private Failure denied(String columns) {
    return new Failure(
        where()
            + ": permission denied for "
            + columns
            + "; grant SELECT, or leave out what this user may not read with columns or exclude_columns");
  }

  /** The column of this name, or else the only one that differs from it by letter case. */
  public Optional<Column> find(String name) {
    List<Column> alike = byFoldedName.getOrDefault(Namesakes.fold(name), List.of());
    return alike.size() == 1
        ? Optional.of(alike.get(0))
        : alike.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** The column of this name, or else the only one that spells it in another style. */
  public Column get(String name) {
    return find(name)
        .or(
            () -> {
              List<Column> alike =
                  all.stream()
                      .filter(
                          column -> Namesakes.loose(column.name()).equals(Namesakes.loose(name)))
                      .toList();
              return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
            })
        .orElseThrow(() -> missing(name));
  }

  Failure missing(String name) {
    return new Failure(where() + " has no column " + name + "; it has " + names(all));
  }

  static String names(List<Column> columns) {
    return Nearest.listed(columns.stream().map(Column::name).toList());
  }

  private String where() {
    String table = dataset.table() == null ? "query" : "table " + dataset.table();
    return "connection " + dataset.connection() + ": the " + side + " " + table;
  }
}
