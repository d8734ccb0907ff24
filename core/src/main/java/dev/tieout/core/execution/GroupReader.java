package dev.tieout.core.execution;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.access.Condition;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.RowSink;
import dev.tieout.core.access.Total;
import dev.tieout.core.access.Total.Operation;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.rules.Moments;
import dev.tieout.core.rules.Numbers;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.rules.TextOrder;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Measure;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one side's totals for one level. The database groups by the values that it stores; those
 * that the rules call equal are merged here, so no collation or precision can split a group.
 */
final class GroupReader {
  private static final int MAX_GROUPS = 100_000;
  private static final int MAX_VALUES_IN_CONDITION = 1000;

  private static final Rule EXACT = Rule.of(Rule.Form.EXACT);

  private final Grouping grouping;
  private final Side side;
  private final List<ColumnPair> keys;
  private final List<Total> totals = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();

  /** The rows read, and each group's figures in the grouping's order. */
  record Groups(long rows, Map<List<@Nullable String>, List<Measured>> figures) {}

  GroupReader(Grouping grouping, int level, Side side) {
    this.grouping = grouping;
    this.side = side;
    this.keys = grouping.columns().subList(0, level);
    add(Total.ROWS, EXACT);
    for (Grouping.Figure figure : grouping.figures()) {
      ColumnPair pair = figure.column();
      if (pair == null) {
        add(Total.ROWS, EXACT);
        continue;
      }
      for (Operation operation : operations(figure.measure().function())) {
        add(new Total(operation, measured(pair)), pair.rule());
        if (pair.rule().finer() != null) {
          add(new Total(operation, measured(pair)), pair.finest().rule());
        }
      }
    }
  }

  /** Reads the groups under these parents, or all groups if there are none. */
  Groups read(Queries queries, Relation relation, Set<List<@Nullable String>> parents) {
    List<ColumnPair> columns = new ArrayList<>(keys);
    for (int i = 0; i < totals.size(); i++) {
      Column figure = new Column("figure", totals.get(i).type());
      columns.add(new ColumnPair(figure, figure, rules.get(i)));
    }
    Map<List<@Nullable String>, List<@Nullable String>> groups = new HashMap<>();
    RowSink sink =
        ComparedText.sink(
            columns,
            side,
            row -> {
              List<@Nullable String> key = row.subList(0, keys.size());
              if (parents.isEmpty() || parents.contains(key.subList(0, key.size() - 1))) {
                groups.merge(key, row.subList(keys.size(), row.size()), this::merged);
                checkSize(groups.size());
              }
            });
    List<Column> groupBy = keys.stream().map(key -> key.toRead(side)).toList();
    queries.totals(relation, groupBy, totals, narrowing(parents), sink);
    long rows = groups.values().stream().mapToLong(g -> Long.parseLong(g.get(0))).sum();
    Map<List<@Nullable String>, List<Measured>> figures = new HashMap<>();
    groups.forEach((key, parts) -> figures.put(key, figures(parts)));
    return new Groups(rows, figures);
  }

  /** Text that is compared with a UUID is ordered as one, whatever its letter case. */
  private Column measured(ColumnPair pair) {
    Column column = pair.toRead(side);
    return pair.rule().form() == Rule.Form.UUID && column.type().textual()
        ? new Column(column.name(), ColumnType.of(ColumnType.Kind.UUID, column.type().name()))
        : column;
  }

  private void add(Total total, Rule rule) {
    totals.add(total);
    rules.add(rule);
  }

  private static List<Operation> operations(Measure.Function function) {
    return switch (function) {
      case COUNT -> List.of(Operation.COUNT);
      case SUM -> List.of(Operation.SUM);
      case AVG -> List.of(Operation.SUM, Operation.COUNT);
      case MIN -> List.of(Operation.MIN);
      case MAX -> List.of(Operation.MAX);
    };
  }

  private void checkSize(int groups) {
    if (groups > MAX_GROUPS) {
      throw new Failure(
          "the "
              + side
              + " has more than 100,000 groups of "
              + keys.stream().map(ColumnPair::name).collect(joining(", "))
              + "; choose coarser group columns, or compare rows with mode: row_checksum");
    }
  }

  /** Conditions that spare the database the groups that agreed, where its values allow it. */
  private List<Condition> narrowing(Set<List<@Nullable String>> parents) {
    List<Condition> conditions = new ArrayList<>();
    for (int i = 0; !parents.isEmpty() && i < keys.size() - 1; i++) {
      Set<@Nullable String> values = new HashSet<>();
      for (List<@Nullable String> parent : parents) {
        values.add(parent.get(i));
      }
      boolean orNull = values.remove(null);
      ColumnPair key = keys.get(i);
      List<String> listed = values.stream().filter(Objects::nonNull).toList();
      if (listed.size() <= MAX_VALUES_IN_CONDITION
          && listed.stream().allMatch(value -> isStoredValue(key, value))) {
        conditions.add(new Condition(key.on(side), Condition.Operator.IN, listed, orNull));
      }
    }
    return conditions;
  }

  /** Whether the compared text names exactly one value that the column can hold. */
  private boolean isStoredValue(ColumnPair key, String text) {
    ColumnType type = key.on(side).type();
    Rule rule = key.rule();
    if (rule.form() == Rule.Form.TEXT) {
      boolean uncut = text.length() < 256;
      return rule.leniencies().isEmpty() && uncut && text.indexOf(0) < 0;
    }
    if (type.kind() == ColumnType.Kind.DATE) {
      return text.length() == "2000-01-01".length()
          && !text.startsWith("0000")
          && Moments.parse(text) != null;
    }
    return type.kind() == ColumnType.Kind.INTEGER && rule.form() == Rule.Form.PLACES;
  }

  private List<@Nullable String> merged(List<@Nullable String> left, List<@Nullable String> right) {
    List<@Nullable String> merged = new ArrayList<>(left);
    for (int i = 0; i < totals.size(); i++) {
      String first = left.get(i);
      String second = right.get(i);
      if (first == null || second == null) {
        merged.set(i, first == null ? second : first);
        continue;
      }
      boolean firstIsLess = TextOrder.compare(rules.get(i), first, second) <= 0;
      merged.set(
          i,
          switch (totals.get(i).operation()) {
            case COUNT, SUM -> sum(first, second);
            case MIN -> firstIsLess ? first : second;
            case MAX -> firstIsLess ? second : first;
          });
    }
    return merged;
  }

  private static String sum(String left, String right) {
    BigDecimal first = Numbers.parse(left);
    BigDecimal second = Numbers.parse(right);
    if (first != null && second != null) {
      return Numbers.plain(first.add(second));
    }
    return first != null ? right : second != null || left.equals(right) ? left : "NaN";
  }

  private List<Measured> figures(List<@Nullable String> parts) {
    Iterator<@Nullable String> remaining = parts.listIterator(1);
    List<Measured> figures = new ArrayList<>(grouping.figures().size());
    for (Grouping.Figure figure : grouping.figures()) {
      String text = remaining.next();
      boolean average = figure.measure().function() == Measure.Function.AVG;
      BigDecimal count = average ? new BigDecimal(remaining.next()) : BigDecimal.ONE;
      BigDecimal number = figure.numeric() ? Numbers.parse(text) : null;
      Measured measured = new Measured.Other(text);
      if (number != null) {
        Measured.Fraction exact = new Measured.Fraction(number, count);
        measured = figure.addsFloats() ? exact.asFloating() : exact;
      }
      boolean readTwice = figure.column() != null && figure.column().rule().finer() != null;
      figures.add(readTwice ? new Measured.Extreme(measured, remaining.next()) : measured);
    }
    return figures;
  }
}
