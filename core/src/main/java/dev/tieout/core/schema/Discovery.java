package dev.tieout.core.schema;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.catalog.Schema.Table;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.LostDigits;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.binding.SuiteDraft;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The suite for two schemas, and everything in them that it does not prove.
 *
 * @param labels the schemas, as the command line names them
 * @param leftOut the tables that it does not compare, each with the reason
 * @param neighbours the other schemas that have tables
 */
public record Discovery(
    Both<String> labels,
    SuiteDraft.Entry structure,
    List<Pair> pairs,
    List<String> leftOut,
    Both<List<String>> neighbours) {
  private static final String STRUCTURE = "structure";

  /**
   * One pair of tables.
   *
   * @param remarks what its reconciliation cannot prove
   * @param notes why it is written as it is
   */
  public record Pair(
      String table, SuiteDraft.Entry entry, List<String> remarks, List<String> notes) {}

  /**
   * How the suite is written.
   *
   * @param name null for one made of the schemas' names
   * @param oneLine spells out the characters that would end a comment
   */
  public record Style(
      @Nullable String name,
      boolean withStructure,
      ComparisonBlock comparison,
      SuiteDraft.@Nullable Disclosure reporting,
      UnaryOperator<String> oneLine) {
    /** Lost digits are a mismatch, as a migration needs. */
    public static Style strict(boolean withStructure, UnaryOperator<String> oneLine) {
      return new Style(
          null, withStructure, ComparisonBlock.of(LostDigits.MISMATCHED), null, oneLine);
    }
  }

  /** The suite with one reconciliation, whose survey is the discovery of these schemas. */
  public static String question(Both<SchemaName> schemas, Structure.Choices choices) {
    return new SuiteDraft(
            "discover",
            null,
            null,
            Map.of(
                STRUCTURE,
                SuiteDraft.structure(
                    Both.from(side -> schemas.on(side).connection()),
                    Both.from(side -> schemas.on(side).schema()),
                    choices)))
        .yaml();
  }

  public static Discovery of(Both<Schema> schemas, Structure.Choices choices, Catalog target) {
    PairedTables tables = PairedTables.of(schemas, choices);
    List<String> leftOut = new ArrayList<>(tables.named().ambiguities(Table::name));
    if (schemas.source().hidesTables()) {
      leftOut.add(schemas.source().label() + " may have tables that this user cannot see");
    }
    for (Side side : Side.values()) {
      for (Table table : tables.named().alone().on(side)) {
        leftOut.add(
            (table.view() ? "view " : "table ")
                + table.name()
                + " is only in the "
                + side
                + ", and is not compared");
      }
    }
    List<Pair> pairs = new ArrayList<>();
    for (Both<Table> both : tables.named().pairs()) {
      TablePair pair = new TablePair(both, tables.columnsOf(both), target);
      if (both.all(Table::view)) {
        leftOut.add(pair.name() + " is a view on both sides, and is not compared");
      } else if (pair.sharesAColumn()) {
        pairs.add(new Pair(pair.name(), pair.entry(schemas), pair.remarks(), pair.notes()));
      } else {
        leftOut.add(
            "table " + pair.name() + " has no column name on both sides, and is not compared");
      }
    }
    pairs.sort(Comparator.comparing(pair -> Namesakes.fold(pair.table())));
    Both<String> names =
        Both.from(
            side -> schemas.on(side).name().stream().map(Schema::quote).collect(joining(".")));
    return new Discovery(
        Both.from(side -> schemas.on(side).label()),
        SuiteDraft.structure(Both.from(side -> schemas.on(side).connection()), names, choices),
        pairs,
        leftOut,
        Both.from(side -> schemas.on(side).neighbours()));
  }

  public Discovery withoutRows() {
    return new Discovery(labels, structure, List.of(), List.of(), neighbours);
  }

  /** Such as {@code 12 tables of old.shop and new.public}. */
  public String summary() {
    return pairs.size() + (pairs.size() == 1 ? " table of " : " tables of ") + bothLabels();
  }

  /** Such as {@code old.shop and new.public}. */
  public String bothLabels() {
    return labels.source() + " and " + labels.target();
  }

  /** What the suite's comments say, each naming its table. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(leftOut);
    pairs.forEach(
        pair -> pair.remarks().forEach(remark -> warnings.add(pair.table() + ": " + remark)));
    return warnings;
  }

  public String yaml(List<String> heading, Style style) {
    StringBuilder yaml = new StringBuilder();
    heading.forEach(line -> yaml.append("# ").append(style.oneLine().apply(line)).append('\n'));
    leftOut.forEach(
        line -> yaml.append("# warning: ").append(style.oneLine().apply(line)).append('\n'));
    Both<SuiteDraft.Rows> sides =
        Both.from(
            side ->
                new SuiteDraft.Rows(
                    side.of(structure.source(), structure.target()).connection(),
                    null,
                    null,
                    null,
                    List.of(),
                    List.of()));
    SuiteDraft.Method shown =
        style.reporting() == null
            ? null
            : new SuiteDraft.Method(
                Mode.ROW_CHECKSUM, List.of(), null, null, null, style.reporting());
    String name =
        SuiteDraft.validName(
            requireNonNullElse(style.name(), labels.source() + "-" + labels.target()));
    yaml.append(
            new SuiteDraft(
                    name,
                    pairs.isEmpty() || style.comparison().equals(ComparisonBlock.EMPTY)
                        ? null
                        : style.comparison(),
                    new SuiteDraft.Entry(
                        sides.source(), sides.target(), List.of(), Map.of(), shown),
                    Map.of())
                .yaml())
        .append("reconciliations:\n");
    Set<String> names = new HashSet<>();
    if (style.withStructure()) {
      append(yaml, unused(STRUCTURE, names), structure);
    }
    for (Pair pair : pairs) {
      pair.remarks()
          .forEach(
              line ->
                  yaml.append("  # warning: ").append(style.oneLine().apply(line)).append('\n'));
      pair.notes()
          .forEach(line -> yaml.append("  # ").append(style.oneLine().apply(line)).append('\n'));
      append(yaml, unused(pair.table(), names), pair.entry());
    }
    return yaml.toString();
  }

  private static void append(StringBuilder yaml, String name, SuiteDraft.Entry entry) {
    String suite = new SuiteDraft(null, null, null, Map.of(name, entry)).yaml();
    yaml.append(suite, suite.indexOf('\n') + 1, suite.length());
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
