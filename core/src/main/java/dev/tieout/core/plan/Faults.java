package dev.tieout.core.plan;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Queries;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.failure.Unreachable;
import dev.tieout.core.schema.SideColumns;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Aggregate;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Reconciliation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;

/** Tries each side's table, filter and named columns on their own, to say which are wrong. */
final class Faults {
  private final Databases databases;
  private final Reconciliation definition;
  private final Cancellation cancellation;
  private final List<Preview.Fault> found = new ArrayList<>();

  Faults(Databases databases, Reconciliation definition, Cancellation cancellation) {
    this.databases = databases;
    this.definition = definition;
    this.cancellation = cancellation;
  }

  List<Preview.Fault> find() {
    for (Side side : Side.values()) {
      Dataset dataset = definition.on(side);
      Queries queries = databases.open(definition, dataset, cancellation);
      if (definition.structure() != null) {
        attempt(side + ".schema", () -> StructureCheck.placeOf(dataset, queries));
        continue;
      }
      attempt(
          side + (dataset.query() == null ? ".table" : ".query"),
          () -> {
            SideColumns columns = new SideColumns(side, dataset, queries.describe(dataset.whole()));
            attempt(side + ".where", () -> queries.describe(dataset));
            findColumns(side, columns);
          });
    }
    return List.copyOf(found);
  }

  private void findColumns(Side side, SideColumns columns) {
    BiConsumer<String, Collection<String>> look =
        (field, names) -> names.forEach(name -> attempt(field, () -> columns.get(name)));
    look.accept(side + ".columns", definition.on(side).columns());
    look.accept(
        "column_mapping",
        side.of(definition.columnMapping().keySet(), definition.columnMapping().values()));
    Cutoff cutoff = definition.cutoff();
    if (cutoff != null) {
      look.accept("cutoff", List.of(side.of(cutoff.applySource(), cutoff.applyTarget()).column()));
    }
    if (side == Side.SOURCE) {
      Aggregate totals = definition.aggregate();
      look.accept("key_columns", definition.keyColumns());
      look.accept("partition_columns", definition.partitionColumns());
      look.accept(
          "aggregate.group_columns",
          totals.groupColumns().stream()
              .filter(name -> !definition.keyColumns().contains(name))
              .toList());
      look.accept(
          "aggregate.measures",
          totals.measures().stream()
              .filter(measure -> !measure.countsRows())
              .map(Measure::column)
              .distinct()
              .toList());
    }
  }

  private void attempt(String field, Runnable question) {
    try {
      question.run();
    } catch (Failure failure) {
      found.add(
          new Preview.Fault(
              failure instanceof Unreachable ? field.replaceFirst("\\..*", ".connection") : field,
              failure.messageAt(definition.reporting().level())));
    }
  }
}
