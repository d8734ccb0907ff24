package dev.tieout.core.schema;

import dev.tieout.core.catalog.Schema;
import dev.tieout.core.catalog.Schema.Table;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables that a suite names, by schema. A query covers none. */
public final class NamedTables {
  private final Map<String, Schema> schemas = new LinkedHashMap<>();
  private final Map<String, Set<String>> covered = new HashMap<>();

  public NamedTables(Suite suite, Schemas reader) {
    for (Reconciliation reconciliation : suite.reconciliations()) {
      for (Dataset dataset : reconciliation.datasets().toList()) {
        String table = dataset.table();
        if (table != null && !reader.isFile(dataset.connection())) {
          List<List<String>> spellings = reader.catalog(dataset.connection()).spellings(table);
          int last = spellings.get(0).size() - 1;
          cover(
              reader.of(dataset.connection(), spellings.get(0).subList(0, last)),
              spellings.stream().map(parts -> parts.get(last)).toList());
        }
      }
    }
  }

  public List<Schema> schemas() {
    return List.copyOf(schemas.values());
  }

  /** Views hold no rows of their own, and need no cover. */
  public List<String> uncovered(Schema schema, TableFilter wanted) {
    Set<String> names = covered.getOrDefault(schema.label(), Set.of());
    return schema.tables().stream()
        .filter(table -> !table.view() && !names.contains(table.name()))
        .map(Table::name)
        .filter(name -> wanted.takes(List.of(name)))
        .toList();
  }

  /** The first spelling that is a table's; else that table in another letter case. */
  private void cover(Schema schema, List<String> spellings) {
    schemas.putIfAbsent(schema.label(), schema);
    List<String> alike =
        schema.tables().stream()
            .map(Table::name)
            .filter(spellings.get(0)::equalsIgnoreCase)
            .toList();
    spellings.stream()
        .filter(alike::contains)
        .findFirst()
        .or(() -> alike.stream().filter(name -> alike.size() == 1).findFirst())
        .ifPresent(covered.computeIfAbsent(schema.label(), label -> new HashSet<>())::add);
  }
}
