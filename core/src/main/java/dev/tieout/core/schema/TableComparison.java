package dev.tieout.core.schema;

import static java.util.stream.Collectors.toSet;

import dev.tieout.core.catalog.DeclaredType;
import dev.tieout.core.catalog.Index;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.catalog.Schema.Field;
import dev.tieout.core.catalog.Schema.ForeignKey;
import dev.tieout.core.catalog.Schema.Table;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Structure.Kind;
import dev.tieout.core.verdict.StructureFinding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The structure of one table on both sides. One fault gives one finding. */
final class TableComparison {
  private static final int LONGEST_DEFINITION = 500;

  private final Both<Table> tables;
  private final Namesakes<Field> columns;
  private final Map<String, String> targetNames = new HashMap<>();
  private final List<StructureFinding> findings = new ArrayList<>();
  private final List<String> unmeasured = new ArrayList<>();

  /**
   * {@code missingTables} are the {@linkplain Namesakes#loose loose} names of those that the target
   * lacks.
   */
  TableComparison(Both<Table> tables, Namesakes<Field> columns, Set<String> missingTables) {
    this.tables = tables;
    this.columns = columns;
    targetNames.put(Index.EXPRESSION, Index.EXPRESSION);
    columns.pairs().forEach(pair -> targetNames.put(pair.source().name(), pair.target().name()));
    columns
        .alone()
        .source()
        .forEach(column -> add(Kind.COLUMN_MISSING, List.of(column.name()), text(column), null));
    columns
        .alone()
        .target()
        .forEach(column -> add(Kind.COLUMN_EXTRA, List.of(column.name()), null, text(column)));
    columns.pairs().forEach(this::compare);
    compareIndexes();
    tables.source().foreignKeys().stream()
        .filter(
            key -> isPaired(key.columns()) && !missingTables.contains(Namesakes.loose(key.table())))
        .forEach(this::compare);
  }

  List<StructureFinding> findings() {
    return findings;
  }

  List<String> ambiguities() {
    return columns.ambiguities(Field::name).stream()
        .map(text -> tables.source().name() + ": " + text)
        .toList();
  }

  /** The columns whose target type may be narrower, for all that is known. */
  List<String> unmeasured() {
    return unmeasured;
  }

  /** What the target has besides that may refuse a row which the source would take. */
  List<String> stricter() {
    List<Index> keys =
        tables.source().indexes().stream()
            .filter(this::isPaired)
            .map(this::inTarget)
            .filter(Index::isKey)
            .toList();
    Stream<String> required =
        columns.alone().target().stream()
            .filter(column -> Boolean.FALSE.equals(column.nullable()) && column.filledBy() == null)
            .map(column -> column.name() + " " + text(column));
    Stream<String> unique =
        tables.target().indexes().stream()
            .filter(index -> index.isKey() && targetNames.values().containsAll(index.read()))
            .filter(index -> keys.stream().noneMatch(key -> index.read().containsAll(key.read())))
            .map(TableComparison::text);
    return Stream.concat(required, unique)
        .map(what -> tables.target().name() + " " + what)
        .toList();
  }

  /** Whether this column of the target is one of numbers that has not been left out. */
  boolean countsIn(String column) {
    return Stream.concat(
            columns.pairs().stream().map(Both::target), columns.alone().target().stream())
        .anyMatch(field -> field.name().equals(column) && field.type().type().numeric());
  }

  StructureFinding behind(Schema.Counter counter, boolean showsValues) {
    String column =
        columns.pairs().stream()
            .filter(pair -> pair.target().name().equals(counter.column()))
            .map(pair -> pair.source().name())
            .findFirst()
            .orElse(counter.column());
    String state =
        showsValues
            ? "next is " + counter.next() + ", and the table has " + counter.furthest()
            : "next is a value that the table has passed";
    return new StructureFinding(
        Kind.SEQUENCE_BEHIND, tables.source().name(), List.of(column), null, state);
  }

  private void compare(Both<Field> pair) {
    Field source = pair.source();
    Field target = pair.target();
    // No other engine can hold a zero date, so a migration drops it and allows NULL instead.
    boolean zeroDefault = source.filledBy() != null && source.filledBy().contains("0000-00-00");
    List<Kind> faults = new ArrayList<>();
    if (isNarrower(source, target)) {
      faults.add(Kind.COLUMN_NARROWER);
    }
    if (!tables.target().view() && !zeroDefault) {
      if (source.nullable() != null
          && target.nullable() != null
          && !source.nullable().equals(target.nullable())) {
        faults.add(Kind.NULLABILITY);
      }
      if (source.filledBy() != null && target.filledBy() == null) {
        faults.add(Kind.DEFAULT_MISSING);
      }
    }
    faults.forEach(kind -> add(kind, List.of(source.name()), text(source), text(target)));
  }

  private boolean isNarrower(Field source, Field target) {
    DeclaredType from = source.type();
    DeclaredType to = target.type();
    if (!target.labels().isEmpty()) {
      return source.labels().isEmpty() || !target.labels().containsAll(source.labels());
    }
    if (!source.labels().isEmpty() && to.type().textual()) {
      return to.largest() != null
          && source.labels().stream()
              .anyMatch(
                  label -> label.codePointCount(0, label.length()) > to.largest().longValue());
    }
    if (!from.limitsKnown()
        && to.limitsKnown()
        && (to.type().kind() == ColumnType.Kind.SINGLE
            || (to.largest() != null && !to.type().whole()))) {
      unmeasured.add(tables.source().name() + "." + source.name());
    }
    // Tools give an unsigned counter the signed one of its width, since there is no wider.
    boolean counter =
        "auto-increment".equals(source.filledBy())
            && from.unsigned()
            && from.largest() != null
            && from.largest().shiftRight(1).equals(to.largest())
            && from.largest().bitLength() == Long.SIZE;
    return !counter && from.lossIn(to).isPresent();
  }

  /** Restoring the longest of several that are missing restores those that it starts with. */
  private void compareIndexes() {
    List<Index> wanted =
        tables.source().indexes().stream()
            .filter(this::isPaired)
            .sorted(
                Comparator.comparing(Index::role).thenComparing(index -> -index.columns().size()))
            .toList();
    List<Index> present = new ArrayList<>(tables.target().indexes());
    for (Index index : wanted) {
      Index copy = inTarget(index);
      if (present.stream().noneMatch(other -> other.standsFor(copy))) {
        add(index.isKey() ? Kind.KEY_MISSING : Kind.INDEX_MISSING, index.read(), text(index), null);
        present.add(copy);
      }
    }
  }

  private Index inTarget(Index index) {
    return new Index(
        inTarget(index.columns()),
        inTarget(index.operands()),
        index.role(),
        index.partial(),
        index.wording());
  }

  private List<String> inTarget(List<String> sourceColumns) {
    return sourceColumns.stream().map(targetNames::get).toList();
  }

  private void compare(ForeignKey key) {
    Optional<ForeignKey> copy =
        tables.target().foreignKeys().stream()
            .filter(
                other ->
                    Namesakes.loose(other.table()).equals(Namesakes.loose(key.table()))
                        && links(other).equals(links(key)))
            .max(Comparator.comparing(other -> standsFor(other, key)));
    if (copy.isEmpty() || !standsFor(copy.get(), key)) {
      add(
          Kind.FOREIGN_KEY_MISSING,
          key.columns(),
          text(key),
          copy.map(TableComparison::text).orElse(null));
    }
  }

  private static boolean standsFor(ForeignKey copy, ForeignKey key) {
    return (copy.validated() || !key.validated())
        && (copy.actions() == null
            || key.actions() == null
            || copy.actions().equals(key.actions()));
  }

  private static Set<List<String>> links(ForeignKey key) {
    return IntStream.range(0, key.columns().size())
        .mapToObj(
            at ->
                List.of(
                    Namesakes.loose(key.columns().get(at)),
                    Namesakes.loose(key.referenced().get(at))))
        .collect(toSet());
  }

  private boolean isPaired(Index index) {
    return isPaired(index.read());
  }

  private boolean isPaired(List<String> sourceColumns) {
    return sourceColumns.stream().allMatch(targetNames::containsKey);
  }

  private void add(
      Kind kind, List<String> names, @Nullable String source, @Nullable String target) {
    findings.add(
        new StructureFinding(
            kind,
            tables.source().name(),
            names,
            StringUtils.abbreviate(source, LONGEST_DEFINITION),
            StringUtils.abbreviate(target, LONGEST_DEFINITION)));
  }

  private static String text(Field column) {
    String type =
        column.labels().isEmpty()
            ? column.type().type().name()
            : "enum(" + String.join(", ", column.labels()) + ")";
    return type
        + (Boolean.FALSE.equals(column.nullable()) ? " not null" : "")
        + (column.filledBy() == null ? "" : " " + column.filledBy());
  }

  private static String text(Index index) {
    String role =
        switch (index.role()) {
          case PRIMARY -> "primary key";
          case UNIQUE -> "unique";
          case EXCLUSION -> "exclusion constraint";
          case FULL_TEXT -> "full-text index";
          case PLAIN -> "index";
        };
    String expression =
        "an expression"
            + (index.operands().isEmpty() ? "" : " of " + String.join(" and ", index.operands()));
    return (index.partial() ? "partial " : "")
        + role
        + " ("
        + String.join(", ", index.columns()).replace(Index.EXPRESSION, expression)
        + ")";
  }

  private static String text(ForeignKey key) {
    return "references "
        + key.table()
        + " ("
        + String.join(", ", key.referenced())
        + ")"
        + (StringUtils.isEmpty(key.actions()) ? "" : " " + key.actions())
        + (key.validated() ? "" : ", not validated or not enforced");
  }
}
