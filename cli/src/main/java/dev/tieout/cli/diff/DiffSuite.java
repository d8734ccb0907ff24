package dev.tieout.cli.diff;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.schema.ColumnChoices;
import dev.tieout.core.schema.LoaderColumns;
import dev.tieout.core.schema.Survey;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.AggregateThresholds;
import dev.tieout.core.suite.ComparisonBlock;
import dev.tieout.core.suite.Measure;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.Threshold;
import dev.tieout.core.suite.binding.SuiteDraft;
import dev.tieout.core.suite.binding.SuiteDraft.Total;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the flags of {@code diff} as a suite, so that it is checked and run as any other is. */
record DiffSuite(DiffCommand flags, Both<DiffSide> sides, SuiteOptions options) {

  Suite read(String yaml) {
    return SuiteReader.readDraft(yaml, DiffSide.connections(sides), options);
  }

  String forServer(String yaml) {
    return SuiteReader.draftForServer(yaml, options);
  }

  String yaml(ColumnChoices choices, List<Survey.Numeric> numeric, LoaderColumns loader) {
    // A sum of floats depends on the order of rows, and parity compares each row anyway.
    boolean floats = flags.mode() != Mode.PARITY || flags.tolerance != null;
    List<String> numbers =
        numeric.stream()
            .filter(each -> floats || !each.floating())
            .map(Survey.Numeric::column)
            .toList();
    SuiteDraft.Method method = method(flags.mode(), choices, numbers);
    Both<SuiteDraft.Rows> rows =
        Both.from(
            side ->
                new SuiteDraft.Rows(
                    sides.on(side).connectionName(),
                    null,
                    sides.on(side).label(),
                    both(where(side), side == Side.TARGET ? loader.where() : null),
                    choices.columnsOn(side),
                    side == Side.TARGET && choices.columns().isEmpty()
                        ? Stream.concat(flags.excludedColumns.stream(), loader.columns().stream())
                            .toList()
                        : flags.excludedColumns));
    SuiteDraft.Entry entry =
        new SuiteDraft.Entry(rows.source(), rows.target(), choices.key(), choices.map(), method);
    return loader.notes().stream().map(note -> "# " + note + "\n").collect(joining())
        + new SuiteDraft(DiffCommand.SUITE, null, null, Map.of(SuiteDraft.validName(name()), entry))
            .yaml();
  }

  /** Two pairs under one name would pass for a mismatch and its repair. */
  private String name() {
    String source = sides.source().table();
    String target = sides.target().table();
    if (source == null || target == null) {
      return target == null ? sides.source().label() : target;
    }
    return source.equalsIgnoreCase(target) ? source : source + "-vs-" + target;
  }

  @Nullable String where(Side side) {
    return both(flags.where, side == Side.SOURCE ? flags.sourceWhere : flags.targetWhere);
  }

  private static @Nullable String both(@Nullable String one, @Nullable String other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return "(" + one + "\n) AND (" + other + "\n)";
  }

  private SuiteDraft.Method method(Mode mode, ColumnChoices choices, List<String> numbers) {
    Threshold tolerance =
        flags.tolerance == null
            ? null
            : new Threshold(flags.tolerance, null, Threshold.PercentageMode.SOURCE);
    ComparisonBlock.Settings none = ComparisonBlock.EMPTY.settings();
    ComparisonBlock comparison =
        new ComparisonBlock(
            flags.text.settings(mode),
            tolerance == null || !mode.comparesRowValues()
                ? List.of()
                : numbers.stream()
                    .map(name -> new ComparisonBlock.Column(name, none, tolerance))
                    .toList());
    // Differences that each row may have would add up past any limit on parity's sums.
    boolean totals = mode == Mode.AGGREGATE || (mode == Mode.PARITY && tolerance == null);
    return new SuiteDraft.Method(
        mode,
        mode == Mode.PARITY ? choices.groups() : List.of(),
        totals ? totals(choices, numbers, tolerance) : null,
        null,
        comparison.equals(ComparisonBlock.EMPTY) ? null : comparison,
        flags.disclosure());
  }

  private static SuiteDraft.Totals totals(
      ColumnChoices choices, List<String> numbers, @Nullable Threshold tolerance) {
    Measure count = new Measure(Measure.ALL_ROWS, Measure.Function.COUNT);
    List<Total> measures = new ArrayList<>(List.of(new Total(count.column(), count.function())));
    numbers.stream()
        .filter(name -> choices.groups().stream().noneMatch(name::equalsIgnoreCase))
        .forEach(name -> measures.add(new Total(name, Measure.Function.SUM)));
    Threshold exact = new Threshold(BigDecimal.ZERO, null, Threshold.PercentageMode.SOURCE);
    AggregateThresholds thresholds =
        tolerance == null
            ? null
            : new AggregateThresholds(tolerance, Map.of(), Map.of(count.rendered(), exact));
    return new SuiteDraft.Totals(measures, choices.groups(), thresholds);
  }
}
