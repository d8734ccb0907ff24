package dev.tieout.core.schema;

import static dev.tieout.core.schema.Resemblance.letters;

import dev.tieout.core.access.Queries.Description;
import dev.tieout.core.access.Sides;
import dev.tieout.core.access.TextFile;
import dev.tieout.core.failure.UnclearFile;
import dev.tieout.core.failure.UnclearFile.Remedy;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnType;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.TimestampPrecision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Describes the two datasets of a reconciliation. A text file takes its types from the other. */
public record Datasets(Reconciliation definition, Sides sides) {

  /** The columns of both sides, where those of a text file are all text. */
  Both<Description> untyped() {
    Both<Description> described =
        sides.ask((side, queries) -> queries.describe(definition.on(side)));
    for (Side side : Side.values()) {
      if (described.on(side).hasUntypedColumns()
          && !shareAName(described)
          && file(side).headerIsGuessed()) {
        // Or else the first row of a file without a header would be lost.
        throw new UnclearFile(
            described.on(side).relation().address()
                + ": the line that looks like its header names no column of the other side",
            List.of(
                new Remedy("If line 1 is the header all the same", "header_line", "1"),
                new Remedy("If the file has no header", "header", "false")));
      }
    }
    return described;
  }

  public Both<Description> describe(Consumer<String> warnings) {
    Both<Description> untyped = untyped();
    if (!untyped.any(Description::hasUntypedColumns)) {
      return untyped;
    }
    Both<Map<String, ColumnType>> types = typesToRead(untyped, warnings);
    boolean showsValues = definition.reporting().showsValues();
    return Both.from(
        side ->
            untyped.on(side).hasUntypedColumns()
                ? file(side)
                    .readAs(
                        definition.on(side), types.on(side), this::cutsTimes, showsValues, warnings)
                : untyped.on(side));
  }

  private boolean shareAName(Both<Description> described) {
    Both<List<String>> names =
        Both.from(
            side -> described.on(side).columns().stream().map(c -> letters(c.name())).toList());
    return names.source().stream().anyMatch(names.target()::contains)
        || definition.columnMapping().entrySet().stream()
            .anyMatch(
                pair ->
                    names.source().contains(letters(pair.getKey()))
                        && names.target().contains(letters(pair.getValue())));
  }

  private Both<Map<String, ColumnType>> typesToRead(
      Both<Description> untyped, Consumer<String> warnings) {
    Both<Map<String, ColumnType>> types = Both.from(side -> new HashMap<>());
    Both<Map<String, ColumnType>> guesses =
        Both.from(
            side ->
                untyped.all(Description::hasUntypedColumns) ? file(side).guessTypes() : Map.of());
    List<Column> guessed = new ArrayList<>();
    for (Both<Column> pair : partners(untyped)) {
      boolean twoFiles = pair.all(column -> column.type().equals(ColumnType.UNTYPED));
      Both<ColumnType> own =
          Both.from(
              side -> guesses.on(side).getOrDefault(pair.on(side).name(), pair.on(side).type()));
      if (!twoFiles || (!own.all(ColumnType::numeric) && !own.all(ColumnType::dated))) {
        types.source().put(pair.source().name(), pair.target().type());
        types.target().put(pair.target().name(), pair.source().type());
        continue;
      }
      // Two files that differ only in that one has times of day must not be compared by the day.
      boolean timed = own.target().kind() == ColumnType.Kind.TIMESTAMP;
      types.source().put(pair.source().name(), timed ? own.target() : own.source());
      types.target().put(pair.target().name(), timed ? own.target() : own.source());
      guessed.add(pair.source());
    }
    if (!guessed.isEmpty()) {
      warnings.accept(
          "both files hold only numbers or dates in these columns, which are compared by value: "
              + SideColumns.names(guessed));
    }
    return types;
  }

  /** The pairs that the run reads, so that a bad cell in any other column stops nothing. */
  private List<Both<Column>> partners(Both<Description> described) {
    Pairing pairing = new Pairing(definition, described, warning -> {});
    Map<Column, Column> compared =
        definition.mode().comparesRowValues() ? pairing.allPairs() : Map.of();
    List<Both<Column>> pairs = new ArrayList<>();
    for (Column source : described.source().columns()) {
      if (compared.containsKey(source)) {
        pairs.add(new Both<>(source, compared.get(source)));
      } else {
        pairing
            .namesake(source)
            .filter(target -> isNamed(source) || isNamed(target))
            .ifPresent(target -> pairs.add(new Both<>(source, target)));
      }
    }
    return pairs;
  }

  private boolean cutsTimes(String column) {
    TimestampPrecision precision = definition.comparison().settingsFor(column).timestampPrecision();
    return precision != null && precision != TimestampPrecision.EXACT;
  }

  private boolean isNamed(Column column) {
    List<String> names = new ArrayList<>(definition.keyColumns());
    names.addAll(definition.partitionColumns());
    names.addAll(definition.aggregate().groupColumns());
    definition.aggregate().measures().stream().map(Measure::column).forEach(names::add);
    Cutoff cutoff = definition.cutoff();
    if (cutoff != null) {
      names.addAll(List.of(cutoff.applySource().column(), cutoff.applyTarget().column()));
      Stream.of(cutoff.source(), cutoff.target())
          .forEach(mark -> names.add(mark == null || mark.column() == null ? "" : mark.column()));
    }
    String folded = column.name().toLowerCase(Locale.ROOT);
    return names.stream().map(Namesakes::loose).anyMatch(Namesakes.loose(column.name())::equals)
        || Stream.of(definition.source().where(), definition.target().where())
            .anyMatch(where -> where != null && where.toLowerCase(Locale.ROOT).contains(folded));
  }

  private TextFile file(Side side) {
    return sides.on(side).textFile().orElseThrow();
  }
}
