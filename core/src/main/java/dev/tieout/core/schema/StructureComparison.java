package dev.tieout.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tieout.core.catalog.Catalog;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.catalog.Schema.Table;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Structure;
import dev.tieout.core.suite.Structure.Kind;
import dev.tieout.core.suite.names.Nearest;
import dev.tieout.core.suite.names.TableName;
import dev.tieout.core.verdict.StructureFinding;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what the target's schema lacks of the source's. */
public final class StructureComparison {
  private final Reconciliation definition;
  private final Structure settings;
  private final Both<Schema> schemas;
  private final PairedTables tables;
  private final Set<Kind> skipped = EnumSet.noneOf(Kind.class);
  private final List<StructureFinding> findings = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  /**
   * What a user was not allowed to check. It cannot undo a fault, and stands in the way of a pass.
   */
  private final List<String> denied = new ArrayList<>();

  private final Map<String, TableComparison> byTargetName = new HashMap<>();

  /** The {@code catalogs} are asked where their sequences stand. */
  public StructureComparison(
      Reconciliation definition, Both<Schema> schemas, Both<Catalog> catalogs) {
    this.definition = definition;
    this.settings = requireNonNull(definition.structure());
    this.schemas = schemas;
    Structure.Choices choices = settings.choices();
    List<String> excluded =
        Stream.of(
                choices.excludeColumns(),
                definition.source().excludeColumns(),
                definition.target().excludeColumns())
            .flatMap(List::stream)
            .toList();
    tables =
        PairedTables.of(
            schemas,
            new Structure.Choices(
                choices.includeTables(), choices.excludeTables(), excluded, choices.ignore()));
    skipped.addAll(choices.ignore());
    checkChoices();
    compareTables();
    if (!skipped.contains(Kind.SEQUENCE_BEHIND)) {
      compareGenerators(catalogs);
    }
    warnOfUncompared();
    findings.removeIf(finding -> skipped.contains(finding.kind()));
    findings.sort(StructureFinding.WORST_FIRST);
    if (!denied.isEmpty() && tally().faults() == 0) {
      throw new Failure(String.join("\n", denied));
    }
    warnings.addAll(denied);
  }

  public List<StructureFinding> findings() {
    return findings;
  }

  public List<String> warnings() {
    return warnings;
  }

  public StructureFinding.Tally tally() {
    int faults = (int) findings.stream().filter(finding -> finding.kind().isFault()).count();
    return new StructureFinding.Tally(byTargetName.size(), faults, findings.size() - faults);
  }

  /** A user who may see no table, or a mistyped choice, must not pass for a faithful copy. */
  private void checkChoices() {
    new TableFilter(settings.choices().includeTables(), List.of())
        .idleIn(List.of(schemas.source(), schemas.target()))
        .ifPresent(
            idle -> {
              throw new Failure("structure.include_tables: " + idle + " matches no table");
            });
    if (tables.named().pairs().isEmpty()
        && tables.named().alone().source().stream().allMatch(Table::view)) {
      throw new Failure(
          schemas.source().label() + " has no table to compare, or none that this user may see");
    }
    if (schemas.source().hidesTables() && settings.choices().includeTables().isEmpty()) {
      denied.add(
          schemas.source().label()
              + " may have tables that this user cannot see; grant SELECT on the whole database, or name the tables with --include or structure.include_tables");
    }
    for (Side side : Side.values()) {
      List<Kind> unread =
          schemas.on(side).unread().stream()
              .filter(
                  kind ->
                      (kind != Kind.SEQUENCE_BEHIND || side == Side.TARGET)
                          && !skipped.contains(kind))
              .sorted()
              .toList();
      if (!unread.isEmpty()) {
        warnings.add(
            "not checked, since the "
                + side
                + " does not have or tell it: "
                + unread.stream().map(Kind::label).collect(joining(", ")));
      }
      skipped.addAll(unread);
      if (!skipped.contains(Kind.FOREIGN_KEY_MISSING)
          && schemas.on(side).tables().stream()
              .flatMap(table -> table.foreignKeys().stream())
              .anyMatch(key -> key.actions() == null)) {
        warnings.add(
            "not checked, since the "
                + side
                + " does not tell this user: what foreign keys do on delete and on update");
      }
    }
  }

  private void compareTables() {
    Namesakes<Table> named = tables.named();
    warnings.addAll(named.ambiguities(Table::name));
    named.alone().source().stream()
        .filter(table -> !table.view())
        .forEach(
            table ->
                findings.add(
                    new StructureFinding(
                        Kind.TABLE_MISSING, table.name(), List.of(), columnsOf(table), null)));
    named.alone().target().stream()
        .filter(table -> !table.view())
        .forEach(
            table ->
                findings.add(
                    new StructureFinding(
                        Kind.TABLE_EXTRA, table.name(), List.of(), null, columnsOf(table))));
    warn(
        "the target lacks views, which hold no rows",
        named.alone().source().stream().filter(Table::view).map(Table::name).toList());
    Set<String> missing =
        named.alone().source().stream()
            .map(table -> Namesakes.loose(table.name()))
            .collect(toSet());
    List<String> unmeasured = new ArrayList<>();
    List<String> stricter = new ArrayList<>();
    for (Both<Table> pair : named.pairs()) {
      if (!pair.source().view()) {
        TableComparison comparison = new TableComparison(pair, tables.columnsOf(pair), missing);
        byTargetName.put(pair.target().name(), comparison);
        findings.addAll(comparison.findings());
        warnings.addAll(comparison.ambiguities());
        unmeasured.addAll(comparison.unmeasured());
        stricter.addAll(comparison.stricter());
      }
    }
    warn("the target may refuse rows that the source takes", stricter);
    if (!skipped.contains(Kind.COLUMN_NARROWER)) {
      warn(
          "not checked for column_narrower, since a type does not tell what it can hold",
          unmeasured);
    }
  }

  private void compareGenerators(Both<Catalog> catalogs) {
    SequenceComparison named = compareSequences(catalogs);
    findings.addAll(named.findings());
    List<String> unread = new ArrayList<>(named.unread());
    for (Schema.Counter counter :
        catalogs
            .target()
            .counters(
                schemas.target().name(),
                (table, column) ->
                    byTargetName.containsKey(table) && byTargetName.get(table).countsIn(column))) {
      if (counter.next() == null) {
        unread.add(counter.table() + "." + counter.column());
      } else if (counter.isBehind()) {
        findings.add(
            requireNonNull(byTargetName.get(counter.table()))
                .behind(counter, definition.reporting().showsKeys()));
      }
    }
    if (!unread.isEmpty()) {
      denied.add(
          "this user may not read the sequences of "
              + Nearest.listed(unread)
              + "; grant SELECT on them, or list sequence_behind under structure.ignore");
    }
  }

  private SequenceComparison compareSequences(Both<Catalog> catalogs) {
    TableFilter wanted =
        new TableFilter(settings.choices().includeTables(), settings.choices().excludeTables());
    List<Schema.Sequence> free =
        catalogs.source().sequences(schemas.source().name()).stream()
            .filter(each -> !each.ofColumn() && wanted.takes(List.of(each.name())))
            .toList();
    return SequenceComparison.of(
        new Both<>(
            free,
            free.isEmpty() ? List.of() : catalogs.target().sequences(schemas.target().name())),
        definition.reporting().showsKeys());
  }

  private void warnOfUncompared() {
    List<String> written = settings.comparedTables();
    if (written == null) {
      return;
    }
    List<String> schema = schemas.source().name();
    Set<String> compared = new HashSet<>();
    for (String name : written) {
      List<String> parts =
          TableName.parse(name).map(TableName::parts).orElse(List.of(name)).stream()
              .map(part -> TableName.unquoted(part).orElse(part))
              .toList();
      if (parts.size() == 1
          || schema.isEmpty()
          || parts.get(parts.size() - 2).equalsIgnoreCase(schema.get(schema.size() - 1))) {
        compared.add(Namesakes.fold(parts.get(parts.size() - 1)));
      }
    }
    warn(
        "no reconciliation compares the rows of tables that both sides have",
        tables.named().pairs().stream()
            .map(Both::source)
            .filter(table -> !table.view() && !compared.contains(Namesakes.fold(table.name())))
            .map(Table::name)
            .toList());
  }

  private void warn(String what, List<String> names) {
    if (!names.isEmpty()) {
      warnings.add(what + ": " + Nearest.listed(names));
    }
  }

  private static String columnsOf(Table table) {
    return "(" + Nearest.listed(table.columns().stream().map(Schema.Field::name).toList()) + ")";
  }
}
