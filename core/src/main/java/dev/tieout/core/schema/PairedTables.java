package dev.tieout.core.schema;

import dev.tieout.core.catalog.Schema;
import dev.tieout.core.catalog.Schema.Field;
import dev.tieout.core.catalog.Schema.Table;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Structure;
import java.util.List;
import java.util.function.Predicate;

/** The tables of two schemas that a {@code structure} block takes, paired by name. */
record PairedTables(Namesakes<Table> named, List<String> excludeColumns) {

  static PairedTables of(Both<Schema> schemas, Structure.Choices choices) {
    TableFilter wanted = new TableFilter(choices.includeTables(), choices.excludeTables());
    Namesakes<Table> all = Namesakes.of(Both.from(side -> schemas.on(side).tables()), Table::name);
    return new PairedTables(
        new Namesakes<>(
            all.pairs().stream()
                .filter(both -> wanted.takes(List.of(both.source().name(), both.target().name())))
                .toList(),
            Both.from(
                side ->
                    all.alone().on(side).stream()
                        .filter(table -> wanted.takes(List.of(table.name())))
                        .toList())),
        choices.excludeColumns());
  }

  /** A column is left out under either side's name for it. */
  Namesakes<Field> columnsOf(Both<Table> tables) {
    Predicate<Field> kept =
        column ->
            excludeColumns.stream().noneMatch(glob -> TableFilter.matches(glob, column.name()));
    Namesakes<Field> all = Namesakes.of(Both.from(side -> tables.on(side).columns()), Field::name);
    return new Namesakes<>(
        all.pairs().stream().filter(pair -> pair.all(kept)).toList(),
        Both.from(side -> all.alone().on(side).stream().filter(kept).toList()));
  }
}
