package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Namesakes;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Finds each source column's target column: by the mapping, by name, and last by position. */
final class Pairing {
  private final Reconciliation definition;
  private final Both<SideColumns> sides;
  private final Consumer<String> warnings;
  private final Map<Column, Column> mapped = new HashMap<>();
  private final Set<Column> mappedTargets = new HashSet<>();

  Pairing(Reconciliation definition, Both<SideColumns> sides, Consumer<String> warnings) {
    this.definition = definition;
    this.sides = sides;
    this.warnings = warnings;
    definition.columnMapping().forEach(this::map);
    Both<List<Column>> unmapped =
        Both.from(
            side ->
                sides.on(side).all().stream()
                    .filter(column -> !side.of(mapped.keySet(), mappedTargets).contains(column))
                    .toList());
    Namesakes<Column> named =
        definition.caseInsensitive()
            ? Namesakes.of(unmapped, Column::name)
            : Namesakes.asWritten(unmapped, Column::name);
    named.pairs().forEach(pair -> mapped.put(pair.source(), pair.target()));
  }

  /** The compared columns, keys first. */
  RowLayout layout(Rules rules) {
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

  /** The key columns alone. */
  RowLayout keyLayout(Rules rules) {
    List<ColumnPair> keys =
        sourceKeys().stream().map(k -> pair(k.name(), rules::forKey).coarse()).toList();
    return new RowLayout(keys, keys.size(), true);
  }

  /** One column by its source name, whatever other columns the sides have. */
  ColumnPair pair(String sourceName, BiFunction<Column, Column, ColumnPair> rule) {
    Column source = sides.source().get(sourceName);
    Optional<Column> target = namesake(source);
    if (target.isEmpty()
        && (definition.mode().comparesRowValues() || sides.all(SideColumns::listsColumns))) {
      target = Optional.ofNullable(allPairs().get(source));
    }
    return rule.apply(source, target.orElseThrow(() -> sides.target().missing(source.name())));
  }

  private void map(String sourceName, String targetName) {
    Optional<Column> source = sides.source().find(sourceName);
    if (source.isEmpty()) {
      warnings.accept("column_mapping names " + sourceName + ", which the source lacks");
      return;
    }
    Column target = sides.target().get(targetName);
    if (mapped.put(source.get(), target) != null || !mappedTargets.add(target)) {
      throw new Failure("column_mapping uses " + sourceName + " or " + targetName + " twice");
    }
  }

  private List<Column> sourceKeys() {
    return definition.keyColumns().stream().map(sides.source()::get).distinct().toList();
  }

  Optional<Column> namesake(Column source) {
    return Optional.ofNullable(mapped.get(source));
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
