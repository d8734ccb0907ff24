package dev.tieout.core.plan;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Failure;
import dev.tieout.core.access.Side;
import dev.tieout.core.rules.Column;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Wildcard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The columns that one side has, and those of them that its dataset selects. */
final class SideColumns {
  private static final int MAX_NAMES_IN_MESSAGE = 30;

  private final Side side;
  private final Dataset dataset;
  private final List<Column> all;
  private final Map<String, List<Column>> byFoldedName;

  SideColumns(Side side, Dataset dataset, List<Column> all) {
    this.side = side;
    this.dataset = dataset;
    this.all = all;
    this.byFoldedName = all.stream().collect(Collectors.groupingBy(c -> folded(c.name())));
    Set<String> seen = new HashSet<>();
    for (Column column : all) {
      if (!seen.add(column.name())) {
        throw new Failure(where() + " has two columns named " + column.name() + "; rename one");
      }
    }
  }

  boolean listsColumns() {
    return !dataset.columns().isEmpty();
  }

  /** The listed columns, or all but the excluded ones. */
  List<Column> selected(Consumer<String> warnings) {
    List<Column> chosen =
        new ArrayList<>(
            listsColumns() ? dataset.columns().stream().map(this::get).distinct().toList() : all);
    for (String excluded : dataset.excludeColumns()) {
      if (excluded.contains("*")) {
        chosen.removeIf(column -> Wildcard.matches(folded(excluded), folded(column.name())));
      } else {
        find(excluded)
            .ifPresentOrElse(
                chosen::remove,
                () ->
                    warnings.accept(
                        "exclude_columns names " + excluded + ", which the " + side + " lacks"));
      }
    }
    return chosen;
  }

  /** The column of this name, or else the only one that differs from it by letter case. */
  Optional<Column> find(String name) {
    List<Column> alike = byFoldedName.getOrDefault(folded(name), List.of());
    return alike.size() == 1
        ? Optional.of(alike.get(0))
        : alike.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  Column get(String name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  Failure missing(String name) {
    return new Failure(where() + " has no column " + name + "; it has " + names(all));
  }

  static String names(List<Column> columns) {
    String listed =
        columns.stream().limit(MAX_NAMES_IN_MESSAGE).map(Column::name).collect(joining(", "));
    int more = columns.size() - MAX_NAMES_IN_MESSAGE;
    return more > 0 ? listed + " and " + more + " more" : listed;
  }

  private String where() {
    String table = dataset.table() == null ? "query" : "table " + dataset.table();
    return "connection " + dataset.connection() + ": the " + side + " " + table;
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
