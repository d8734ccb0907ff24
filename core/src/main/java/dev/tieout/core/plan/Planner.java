package dev.tieout.core.plan;

import static java.util.Objects.requireNonNull;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.access.Usage;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.rules.Rules;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Cutoff;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.ReconciliationReport.Strategy;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a reconciliation into a plan and its first tasks, from what both databases say. */
public final class Planner {
  private static final Strategy TOTALS =
      new Strategy("totals", null, "the databases compute counts and totals");

  private final Databases databases;

  public Planner(Databases databases) {
    this.databases = databases;
  }

  /**
   * Plans one reconciliation.
   *
   * @param drill false to stop at the first difference
   * @throws Failure if it cannot be compared as it is written
   */
  public Planned plan(Reconciliation definition, boolean drill, Cancellation cancellation) {
    boolean locate = drill && definition.bisection().enabled();
    Sides.Outcome<Draft> outcome =
        Sides.attempt(
            databases, definition, cancellation, sides -> new Draft(definition, sides, locate));
    Draft draft = outcome.value();
    if (draft == null) {
      throw requireNonNull(outcome.failure());
    }
    return draft.finish(outcome.usage());
  }

  /** One attempt at planning. */
  private static final class Draft {
    private final Reconciliation definition;
    private final Sides sides;
    private final boolean drill;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<Grouping> groupings = new ArrayList<>();
    private final CutoffFilter.Applied data;
    private final Rules rules;
    private final Pairing pairing;
    private final List<Work> works;
    private final Coverage coverage;
    private @Nullable RowPlan rows;

    Draft(Reconciliation definition, Sides sides, boolean drill) {
      this.definition = definition;
      this.sides = sides;
      this.drill = drill;
      warnings.addAll(definition.warnings());
      Datasets datasets = new Datasets(definition, sides);
      Both<Queries.Description> described = datasets.describe(warnings::add);
      Both<Relation> relations = Both.from(side -> described.on(side).relation());
      Both<SideColumns> columns = datasets.columns(described);
      boolean sameEngine = relations.source().hasEngineOf(relations.target());
      rules = new Rules(sameEngine, definition.comparison(), warnings::add);
      pairing = new Pairing(definition, columns, warnings::add);
      Cutoff cutoff = definition.cutoff();

      data =
          cutoff == null
              ? new CutoffFilter.Applied(relations, null)
              : new CutoffFilter(cutoff, sides, warnings::add)
                  .apply(relations, columns, rules, definition.reporting().showsKeys());
      works =
          switch (definition.mode()) {
            case ROW_CHECKSUM -> rowChecksum();
            case ROW_COUNT -> rowCount();
            case AGGREGATE -> List.of(totals(groupings().measures(), List.of()));
            case PARITY -> parity();
          };
      ComparedData whole = new ComparedData(definition, described, columns, compared());
      whole.refuseSameRows(sides);
      coverage = whole.coverage(data.report() != null);
    }

    private List<ColumnPair> compared() {
      List<ColumnPair> pairs = new ArrayList<>();
      if (rows != null && definition.mode().comparesRowValues()) {
        pairs.addAll(rows.layout().columns());
      }
      groupings.forEach(grouping -> pairs.addAll(grouping.pairs()));
      return pairs;
    }

    Planned finish(Both<Usage> usage) {
      Plan plan =
          new Plan(
              definition,
              data.relations(),
              coverage,
              rows == null ? null : rows.layout(),
              rows == null ? null : rows.axis(),
              rows == null ? null : rows.method().checksum(),
              groupings,
              drill,
              works.size(),
              rows == null ? TOTALS : rows.method().strategy(),
              data.report(),
              List.copyOf(warnings),
              usage,
              LocalDate.ofInstant(Instant.now(), ZoneOffset.UTC));
      return new Planned(plan, Task.numbered("", works));
    }

    /**
     * A run that may stop early counts first, so that its report has the counts all the same. But
     * unequal counts settle nothing where rows may be accepted or catch up.
     */
    private List<Work> rowChecksum() {
      List<Work> segments = segments(pairing.layout(rules));
      boolean excuses = definition.confirm() != null || !definition.accept().isEmpty();
      return drill || excuses ? segments : List.of(new Work.Count(segments));
    }

    private List<Work> rowCount() {
      RowLayout keys = pairing.keyLayout(rules);
      boolean locate = drill && keys.keyCount() > 0;
      return List.of(new Work.Count(locate ? segments(keys) : List.of()));
    }

    private List<Work> parity() {
      List<Work> later = new ArrayList<>();
      if (!definition.aggregate().measures().isEmpty()) {
        later.add(totals(groupings().measures(), List.of()));
      }
      later.addAll(segments(pairing.layout(rules)));
      return List.of(totals(groupings().partitionCounts(), later));
    }

    private List<Work> segments(RowLayout layout) {
      RowPlan planned = RowPlan.of(definition, layout, sides, data.relations(), warnings::add);
      rows = planned;
      return planned.works();
    }

    private Groupings groupings() {
      return new Groupings(definition, pairing, rules, warnings::add);
    }

    private Work totals(Grouping grouping, List<Work> then) {
      groupings.add(grouping);
      return new Work.Totals(groupings.size() - 1, grouping.firstLevel(), List.of(), then);
    }
  }
}
