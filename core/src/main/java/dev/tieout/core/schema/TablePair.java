package dev.tieout.core.schema;

import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.DeclaredType;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.catalog.Schema.Field;
import dev.tieout.core.catalog.Schema.Table;
import dev.tieout.core.catalog.UniqueKey;
import dev.tieout.core.rules.Column;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.binding.SuiteDraft;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A table that both schemas have: its entry in a suite, and what that entry cannot prove. */
final class TablePair {
  private final Both<Table> tables;
  private final Namesakes<Field> columns;

  private final LoaderColumns loader;

  TablePair(Both<Table> tables, Namesakes<Field> columns, Catalog target) {
    this.tables = tables;
    this.columns = columns;
    loader =
        LoaderColumns.among(
            columns.alone().target().stream()
                .map(field -> new Column(field.name(), field.type().type()))
                .toList(),
            target::keeping);
  }

  List<String> notes() {
    return loader.notes();
  }

  String name() {
    return tables.source().name();
  }

  boolean sharesAColumn() {
    return !columns.pairs().isEmpty();
  }

  SuiteDraft.Entry entry(Both<Schema> schemas) {

    return new SuiteDraft.Entry(
        rows(schemas, Side.SOURCE), rows(schemas, Side.TARGET), key(), Map.of(), null);
  }

  List<String> remarks() {
    List<String> remarks = new ArrayList<>(columns.ambiguities(Field::name));
    for (Side side : Side.values()) {
      if (!alone(side).isEmpty()) {
        remarks.add(
            "columns only in the " + side + " are not compared: " + String.join(", ", alone(side)));
      }
    }
    for (Both<Field> pair : columns.pairs()) {
      DeclaredType source = pair.source().type();
      DeclaredType target = pair.target().type();
      source
          .lossIn(target)
          .ifPresent(
              loss ->
                  remarks.add(
                      "column %s may lose data: the target's %s %s, where the source has %s"
                          .formatted(
                              pair.source().name(),
                              target.type().name(),
                              loss,
                              source.type().name())));
    }
    if (key().isEmpty()) {
      remarks.add(
          "no primary key or unique index is on both sides' columns, so whole rows are compared");
    }
    return remarks;
  }

  /** Leaves columns out by name, so that one that is added later is compared, or fails the run. */
  private SuiteDraft.Rows rows(Both<Schema> schemas, Side side) {
    String table = schemas.on(side).qualify(tables.on(side).name());
    List<String> shared = columns.pairs().stream().map(pair -> pair.on(side).name()).toList();
    List<String> others =
        tables.on(side).columns().stream()
            .map(Field::name)
            .filter(Predicate.not(Set.copyOf(shared)::contains))
            .toList();
    String where = side == Side.TARGET ? loader.where() : null;
    return others.stream().anyMatch(name -> name.contains("*"))
        ? new SuiteDraft.Rows(null, null, table, where, shared, List.of())
        : new SuiteDraft.Rows(null, null, table, where, List.of(), others);
  }

  private List<String> key() {
    return UniqueKey.firstShared(
        columns.pairs().stream().map(pair -> Both.from(side -> pair.on(side).name())).toList(),
        side -> tables.on(side).keys());
  }

  private List<String> alone(Side side) {
    return columns.alone().on(side).stream()
        .map(Field::name)
        .filter(name -> side == Side.SOURCE || !loader.columns().contains(name))
        .toList();
  }
}
