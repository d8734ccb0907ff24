package dev.tieout.core.repair;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.catalog.UniqueKey;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.compare.Difference;
import dev.tieout.core.compare.RowJudge;
import dev.tieout.core.connection.LocalHost;
import dev.tieout.core.execution.Acceptances;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Precision;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.schema.Datasets;
import dev.tieout.core.schema.Namesakes;
import dev.tieout.core.schema.Pairing;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.writing.Cell;
import dev.tieout.core.writing.Target;
import dev.tieout.core.writing.TargetColumn;
import dev.tieout.core.writing.TargetTable;
import dev.tieout.core.writing.Write;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The two tables of a mismatch as they are now, paired, and found fit for a repair. */
final class RepairedTable {
  final Mismatch mismatch;
  final RowLayout layout;
  final TargetTable target;

  /**
   * The compared columns in the layout's order, and then any others that a deleted row would lose.
   */
  final List<TargetColumn> columns;

  final Both<RowsByKey> rows;

  private final Both<Queries.Description> described;
  private final List<Boolean> storedAlike = new ArrayList<>();
  private final RowJudge judge;
  private final Acceptances acceptances;

  RepairedTable(Mismatch mismatch, Sides sides, Target database, RepairOptions options) {
    this.mismatch = mismatch;
    Reconciliation asRun = mismatch.definition();
    Reconciliation definition =
        asRun.with(Mode.ROW_CHECKSUM, Both.from(asRun::on), asRun.keyColumns());
    described = new Datasets(definition, sides).describe(warning -> {});
    Stream.of(Side.values()).forEach(this::checkPlace);
    if (sides.on(Side.TARGET).textFile().isPresent() || asRun.target().asOf() != null) {
      throw mismatch.refuse("its target is a file, or a table as it was in the past");
    }
    Pairing pairing = new Pairing(definition, described, warning -> {});
    layout = pairing.layout(pairing.rules());
    for (ColumnPair pair : pairing.guessed(layout)) {
      throw mismatch.refuse(
          "column %s pairs with %s only by position; give it a column_mapping, or list both sides' columns"
              .formatted(pair.name(), pair.target().name()));
    }
    target = database.describe(described.target());
    checkTarget(database, options);

    Set<Column> kept =
        new LinkedHashSet<>(layout.columns().stream().map(ColumnPair::target).toList());
    if (options.deletes() || options.undoes()) {
      List<String> granted = described.target().relation().traits().granted();
      described.target().columns().stream()
          .filter(column -> granted.isEmpty() || granted.contains(column.name()))
          .forEach(kept::add);
      if (options.deletes()
          && options.undoes()
          && (kept.size() < described.target().columns().size()
              || !described.target().listsAllColumns())) {
        throw mismatch.refuse(
            "this user may not read all of the target's columns, so a deleted row could not be put back");
      }
    }
    columns = kept.stream().map(column -> target.column(column.name())).toList();
    List<Column> targets = kept.stream().map(sides.on(Side.TARGET)::asStored).toList();
    List<Column> sources = new ArrayList<>();
    for (ColumnPair pair : layout.columns()) {
      Column stored = sides.on(Side.SOURCE).asStored(pair.source());
      boolean alike =
          described.source().relation().hasEngineOf(described.target().relation())
              && pair.source().type().equals(pair.target().type())
              && stored.type().equals(targets.get(sources.size()).type())
              && !stored.equals(pair.source())
              && !pair.rule().movesClocks();
      storedAlike.add(alike);
      sources.add(alike ? stored : pair.toRead(Side.SOURCE));
    }
    rows =
        Both.from(
            side ->
                new RowsByKey(
                    side, described.on(side).relation(), layout, side.of(sources, targets)));
    judge = new RowJudge(layout);
    acceptances =
        new Acceptances(definition.accept(), layout.keys(), LocalDate.now(ZoneOffset.UTC));
  }

  /** A connection keeps its name when it is pointed at another database. */
  private void checkPlace(Side side) {
    SideReport then = side.of(mismatch.report().source(), mismatch.report().target());
    Relation now = described.on(side).relation();
    UnaryOperator<String> plain =
        address -> LocalHost.NAME.matcher(address).replaceAll("localhost");
    if (!plain.apply(String.valueOf(then.address())).equals(plain.apply(now.address()))) {
      throw mismatch.refuse(
          "the run's %s was in %s, and connection %s now leads to %s; compare that database first"
              .formatted(side, then.address(), then.connection(), now.address()));
    }
    if (!now.table().isEmpty()
        && !then.tables().isEmpty()
        && !then.tables().equals(now.resolvedTables())) {
      throw mismatch.refuse(
          "the run's %s was %s, and that name now means %s; compare that table first"
              .formatted(side, then.tables().get(0), now.traits().identity()));
    }
  }

  private void checkTarget(Target database, RepairOptions options) {
    if (target.has(TargetTable.Trait.VIEW)) {
      throw mismatch.refuse("its target is a view; compare the table behind it");
    }
    if (options.applies() && !database.takesTransactions()) {
      throw mismatch.refuse(
          "--apply is not for "
              + described.target().relation().engine()
              + "; print the script, and run that");
    }
    if (options.applies() && target.has(TargetTable.Trait.NO_ROLLBACK)) {
      throw mismatch.refuse("its target cannot roll back; print the script, and run that");
    }
  }

  /** Called for each row that is to be written. */
  void check(Write.Verb verb, RepairOptions options) {
    if (verb != Write.Verb.UPDATE && target.has(TargetTable.Trait.HEIRS)) {
      throw mismatch.refuse(
          "other tables inherit from its target, and nothing says to which a row belongs; compare those tables");
    }
    if (verb == Write.Verb.DELETE) {
      checkDelete();
    } else if (options.undoes()
        && !options.applies()
        && (target.has(TargetTable.Trait.REWRITES)
            || (verb == Write.Verb.INSERT && fillsColumns()))) {
      throw mismatch.refuse(
          "a trigger or a default of the target decides what its rows will hold, and an undo script has to know that; use --undo with --apply");
    }
  }

  private boolean fillsColumns() {
    return columns.stream()
        .skip(layout.columns().size())
        .anyMatch(
            column ->
                !column.isGenerated()
                    && (column.field() == null || column.field().filledBy() != null));
  }

  private void checkDelete() {
    if (described.source().relation().traits().rowPolicy()) {
      throw mismatch.refuse(
          "a row-level security policy may hide the source's rows, so --delete could remove rows that it has");
    }
    if (target.has(TargetTable.Trait.HIDDEN_REFERENCES)) {
      throw mismatch.refuse(
          "this user cannot see all tables of the target's database, so it is not known where --delete would cascade; grant SELECT on the database");
    }
  }

  /**
   * Whether a row that the side's filter hides may be another one than its key suggests, as that of
   * another tenant is: the filter reads a column that is not compared, and no index vouches for the
   * key.
   */
  boolean hidesStrangers(Side side, Queries queries) {
    Dataset dataset = mismatch.definition().on(side);
    String where = Namesakes.fold(requireNonNullElse(dataset.where(), ""));
    Set<Column> compared = layout.columns().stream().map(pair -> pair.on(side)).collect(toSet());
    if (described.on(side).columns().stream()
        .noneMatch(
            column ->
                !compared.contains(column)
                    && Pattern.compile(
                            "(?<!\\w)" + Pattern.quote(Namesakes.fold(column.name())) + "(?!\\w)")
                        .matcher(where)
                        .find())) {
      return false;
    }
    boolean indexed =
        dataset.table() != null && dataset.parts().isEmpty() && queries.textFile().isEmpty();
    List<UniqueKey> keys =
        side == Side.TARGET
            ? target.keys()
            : indexed
                ? queries.catalog(dataset.connection()).keysOf(requireNonNull(dataset.table()))
                : List.of();
    return !UniqueKey.anyWithin(
        keys, layout.keys().stream().map(pair -> pair.on(side).name()).toList());
  }

  /** The value that the target's column has to hold for this source row. */
  Cell valueFor(List<Cell> source, int column) {
    return storedAlike.get(column)
        ? rows.source().stored(source).get(column)
        : converted(source, column);
  }

  private Cell converted(List<Cell> source, int column) {
    return new Conversion(layout.columns().get(column), columns.get(column)).of(source.get(column));
  }

  /**
   * The source's row as the target would give it back, in these columns. Otherwise it is {@code
   * row}.
   */
  List<Cell> predicted(List<Cell> source, BitSet written, List<Cell> row) {
    return IntStream.range(0, layout.columns().size())
        .mapToObj(
            column ->
                !written.get(column)
                    ? row.get(column)
                    : storedAlike.get(column) ? source.get(column) : converted(source, column))
        .toList();
  }

  /**
   * The columns that differ and are not accepted, and those of the written ones that lost digits.
   */
  BitSet differing(List<Cell> source, List<Cell> target, BitSet written) {
    int compared = layout.columns().size();
    Difference difference =
        judge.compare(
            RowsByKey.replay(source.subList(0, compared)),
            RowsByKey.replay(target.subList(0, compared)));
    Set<String> names = new HashSet<>();
    difference.changes().stream()
        .filter(change -> !acceptances.allows(difference, change))
        .forEach(change -> names.add(change.column().name()));
    BitSet differing = new BitSet();
    for (int column = 0; column < compared; column++) {
      String name = layout.columns().get(column).name();
      differing.set(
          column,
          names.contains(name) || (written.get(column) && difference.lostDigits().contains(name)));
    }
    return differing;
  }

  /** Those of the columns that a statement may set. */
  BitSet writable(BitSet wanted) {
    BitSet writable = new BitSet();
    wanted.stream().filter(column -> !columns.get(column).isGenerated()).forEach(writable::set);
    return writable;
  }

  /** The places of these columns of the target; empty if one of them is not read. */
  List<Integer> placesOf(List<String> names) {
    List<String> read = columns.stream().map(TargetColumn::name).toList();
    return read.containsAll(names) ? names.stream().map(read::indexOf).toList() : List.of();
  }

  /** Such as {@code orders, row id = 7}. */
  String nameOf(List<@Nullable String> key) {
    StringJoiner name = new StringJoiner(", ", mismatch.definition().name() + ", row ", "");
    ComparedText.byName(layout.keys(), key)
        .forEach(
            (column, text) ->
                name.add(
                    column
                        + " = "
                        + StringUtils.abbreviate(requireNonNullElse(text, "NULL"), 100)));
    return name.toString();
  }

  /** For a value that is unequal once it has the target's type. */
  Failure wouldNotKeep(List<@Nullable String> key, int column) {
    Rule rule = layout.columns().get(column).rule();
    String digits =
        rule.finer() == null
            ? ""
            : "; if fewer digits will do, compare with " + Precision.accepting(rule);
    return notKept(
        key,
        column,
        "would not",
        (rule.targetZone() == null
                ? ""
                : "; a time in the hour that " + rule.targetZone() + " repeats reads as the first")
            + digits);
  }

  Failure didNotKeep(List<@Nullable String> key, int column) {
    return notKept(
        key,
        column,
        "did not",
        target.has(TargetTable.Trait.REWRITES)
            ? "; if a trigger sets that column, leave it out with exclude_columns"
            : "");
  }

  private Failure notKept(List<@Nullable String> key, int column, String tense, String advice) {
    return new Failure(
        "%s: the target %s keep the source's value in column %s, which is %s%s"
            .formatted(
                nameOf(key),
                tense,
                columns.get(column).name(),
                columns.get(column).sqlType(),
                advice));
  }
}
