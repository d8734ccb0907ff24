package dev.tieout.core.schema;

import dev.tieout.core.schema.Schema.Table;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.binding.SuiteDraft;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The suite for two schemas, and everything in them that it does not prove. */
public final class Discovery {
  private final Both<Schema> schemas;
  private final List<TablePair> pairs = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();

  public Discovery(Both<Schema> schemas, TableFilter wanted) {
    this.schemas = schemas;
    Namesakes<Table> all = Namesakes.of(Both.from(side -> schemas.on(side).tables()), Table::name);
    Namesakes<Table> named =
        new Namesakes<>(
            all.pairs().stream()
                .filter(both -> wanted.takes(List.of(both.source().name(), both.target().name())))
                .toList(),
            Both.from(
                side ->
                    all.alone().on(side).stream()
                        .filter(table -> wanted.takes(List.of(table.name())))
                        .toList()));
    leftOut.addAll(named.ambiguities(Table::name));
    for (Side side : Side.values()) {
      for (Table table : named.alone().on(side)) {
        leftOut.add(
            (table.view() ? "view " : "table ")
                + table.name()
                + " is only in the "
                + side
                + ", and is not compared");
      }
    }
    for (Both<Table> both : named.pairs()) {
      TablePair pair = new TablePair(both);
      if (both.all(Table::view)) {
        leftOut.add(pair.name() + " is a view on both sides, and is not compared");
      } else if (pair.sharesAColumn()) {
        pairs.add(pair);
      } else {
        leftOut.add(
            "table " + pair.name() + " has no column name on both sides, and is not compared");
      }
    }
    pairs.sort(Comparator.comparing(pair -> Namesakes.fold(pair.name())));
  }

  public int pairs() {
    return pairs.size();
  }

  /** What the suite's comments say, each naming its table. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(leftOut);
    pairs.forEach(
        pair -> pair.remarks().forEach(remark -> warnings.add(pair.name() + ": " + remark)));
    return warnings;
  }

  /**
   * The suite, as YAML.
   *
   * @param oneLine spells out the characters that would end a comment
   */
  public String yaml(List<String> heading, UnaryOperator<String> oneLine) {
    StringBuilder yaml = new StringBuilder();
    heading.forEach(line -> yaml.append("# ").append(oneLine.apply(line)).append('\n'));
    leftOut.forEach(line -> yaml.append("# warning: ").append(oneLine.apply(line)).append('\n'));
    Both<SuiteDraft.Rows> sides =
        Both.from(
            side ->
                new SuiteDraft.Rows(
                    schemas.on(side).connection(), null, null, List.of(), List.of()));
    SuiteDraft.Entry defaults =
        new SuiteDraft.Entry(sides.source(), sides.target(), List.of(), Map.of(), null);
    String name = SuiteDraft.validName(schemas.source().label() + "-" + schemas.target().label());
    yaml.append(
            new SuiteDraft(name, ComparisonBlock.of(LostDigits.MISMATCHED), defaults, Map.of())
                .yaml())
        .append("reconciliations:\n");
    Set<String> names = new HashSet<>();
    for (TablePair pair : pairs) {
      pair.remarks()
          .forEach(line -> yaml.append("  # warning: ").append(oneLine.apply(line)).append('\n'));
      String entry =
          new SuiteDraft(null, null, null, Map.of(unused(pair.name(), names), pair.entry(schemas)))
              .yaml();
      yaml.append(entry, entry.indexOf('\n') + 1, entry.length());
    }
    return yaml.toString();
  }

  private static String unused(String table, Set<String> names) {
    String wished = SuiteDraft.validName(table);
    String name = wished;
    for (int number = 2; !names.add(name); number++) {
      name = wished + "_" + number;
    }
    return name;
  }
}
