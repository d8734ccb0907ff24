package dev.tieout.core.schema;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds each source column's target column: by the mapping, by name, and last by position. */
public final class Pairing {
  private final Reconciliation definition;
  private final Both<SideColumns> sides;
  private final Consumer<String> warnings;
  private final Rules rules;
  private final Map<Column, Column> named;

  public Pairing(
      Reconciliation definition, Both<Description> described, Consumer<String> warnings) {
    this.definition = definition;
    this.warnings = warnings;
    sides = Both.from(side -> new SideColumns(side, definition.on(side), described.on(side)));
    boolean sameEngine = described.source().relation().hasEngineOf(described.target().relation());
    rules = new Rules(sameEngine, definition.comparison(), warnings);
    Map<Column, Column> mapped = new HashMap<>();
    definition.columnMapping().forEach((source, target) -> map(source, target, mapped));
    named =
        Namesakes.of(
                Both.from(side -> sides.on(side).all()),
                Column::name,
                mapped,
                definition.caseInsensitive())
            .targets();
  }

  public Both<SideColumns> columns() {
    return sides;
  }

  /** The rules for these two engines, under the suite's settings. */
  public Rules rules() {
    return rules;
  }

  /** The compared columns, keys first. */
  public RowLayout layout(Rules rules) {
    Map<Column, Column> pairs = allPairs();
    List<Column> keys = sourceKeys();
    boolean keyed = !keys.isEmpty();
    List<ColumnPair> columns = new ArrayList<>();
    keys.forEach(key -> columns.add(rules.forKey(key, requireNonNull(pairs.remove(key)))));
    pairs.forEach((source, target) -> columns.add(rules.forValue(source, target, keyed)));
    if (columns.isEmpty()) {
      throw new Failure("no column is left to compare");
    }
    if (pairs.isEmpty() && !definition.source().excludeColumns().isEmpty()) {
      warnings.accept("exclude_columns leaves only the key to compare");
    }
    for (String name : definition.comparison().ownColumns()) {
      if (columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(name))) {
        warnings.accept("comparison.columns names " + name + ", which is not compared");
      }
    }
    return new RowLayout(columns, keyed ? keys.size() : columns.size(), keyed);
  }

  /**
   * The pairs that only their position makes, where the suite does not list both sides' columns.
   */
  public List<ColumnPair> guessed(RowLayout layout) {
    boolean listed =
        sides.target().listsColumns()
            && (sides.source().listsColumns() || definition.source().query() != null);
    return layout.columns().stream()
        .filter(pair -> !listed && !pair.target().equals(named.get(pair.source())))
        .toList();
  }

  /** The key columns alone. */
  public RowLayout keyLayout(Rules rules) {
    List<ColumnPair> keys =
        sourceKeys().stream().map(k -> pair(k.name(), rules::forKey).coarse()).toList();
    return new RowLayout(keys, keys.size(), true);
  }

  /** One column by its source name, whatever other columns the sides have. */
  public ColumnPair pair(String sourceName, BiFunction<Column, Column, ColumnPair> rule) {
    Column source = sides.source().get(sourceName);
    Optional<Column> target = namesake(source);
    if (target.isEmpty()
        && (definition.mode().comparesRowValues() || sides.all(SideColumns::listsColumns))) {
      target = Optional.ofNullable(allPairs().get(source));
    }
    return rule.apply(source, target.orElseThrow(() -> sides.target().missing(source.name())));
  }

  private void map(String sourceName, String targetName, Map<Column, Column> mapped) {
    Optional<Column> source = sides.source().find(sourceName);
    if (source.isEmpty()) {
      warnings.accept("column_mapping names " + sourceName + ", which the source lacks");
      return;
    }
    Column target = sides.target().get(targetName);
    if (mapped.containsValue(target) || mapped.put(source.get(), target) != null) {
      throw new Failure("column_mapping uses " + sourceName + " or " + targetName + " twice");
    }
  }

  List<Column> sourceKeys() {
    return definition.keyColumns().stream().map(sides.source()::get).distinct().toList();
  }

  Optional<Column> namesake(Column source) {
    return Optional.ofNullable(named.get(source));
  }

  /** By name, every column that has a namesake, and then those that a run pairs by position. */
  List<Both<String>> partners() {
    Map<Column, Column> compared = definition.mode().comparesRowValues() ? allPairs() : Map.of();
    return Stream.concat(named.entrySet().stream(), compared.entrySet().stream())
        .map(pair -> new Both<>(pair.getKey().name(), pair.getValue().name()))
        .toList();
  }

  /** Every selected column and every key, in the source's order. */
  Map<Column, Column> allPairs() {
    Set<Column> sources = new LinkedHashSet<>(sides.source().selected(warnings));
    Set<Column> targets = new LinkedHashSet<>(sides.target().selected(warnings));
    for (Column key : sourceKeys()) {
      sources.add(key);
      namesake(key).ifPresent(targets::add);
    }
    int sourceCount = sources.size();
    int targetCount = targets.size();
    Map<Column, Column> found = new HashMap<>();
    for (Column source : sources) {
      namesake(source).filter(targets::remove).ifPresent(target -> found.put(source, target));
    }
    List<Column> sourceRest = sources.stream().filter(c -> !found.containsKey(c)).toList();
    List<Column> targetRest = List.copyOf(targets);
    if (sourceCount != targetCount) {
      throw unequal(sourceCount, targetCount, new Both<>(sourceRest, targetRest));
    }
    StringJoiner byPosition = new StringJoiner(", ");
    for (int i = 0; i < sourceRest.size(); i++) {
      found.put(sourceRest.get(i), targetRest.get(i));
      byPosition.add(sourceRest.get(i).name() + " with " + targetRest.get(i).name());
    }
    if (!sourceRest.isEmpty()) {
      if (definition.caseInsensitive()) {
        new Namesakes<>(List.of(), new Both<>(sourceRest, targetRest))
            .ambiguities(Column::name)
            .forEach(warnings);
      }
      warnings.accept("columns with different names are paired by position: " + byPosition);
    }
    Map<Column, Column> ordered = new LinkedHashMap<>();
    sources.forEach(source -> ordered.put(source, requireNonNull(found.get(source))));
    return ordered;
  }

  private static Failure unequal(int source, int target, Both<List<Column>> extra) {
    StringBuilder message =
        new StringBuilder("source has " + source + " columns but target has " + target);
    message.append(" columns");
    for (Side side : Side.values()) {
      if (!extra.on(side).isEmpty()) {
        message.append("; only in the " + side + ": " + SideColumns.names(extra.on(side)));
      }
    }
    return new Failure(message + "; choose the columns with columns or exclude_columns");
  }
}
