package dev.tieout.core.plan;

import static java.util.stream.Collectors.toSet;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.RowLayout;
import dev.tieout.core.schema.Datasets;
import dev.tieout.core.schema.LoaderColumns;
import dev.tieout.core.schema.Pairing;
import dev.tieout.core.schema.SideColumns;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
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

/** The two datasets of a reconciliation, described, paired and cut off, for a check to plan on. */
final class ComparedData {
  private static final Strategy TOTALS =
      new Strategy("totals", null, "the databases compute counts and totals");

  private final Reconciliation definition;
  private final Sides sides;
  private final Set<String> warnings;
  private final Both<Queries.Description> described;
  private final Pairing pairing;
  private final CutoffFilter.Applied kept;

  ComparedData(Reconciliation definition, Sides sides) {
    this.definition = definition;
    this.sides = sides;
    warnings = new LinkedHashSet<>(definition.warnings());
    described = new Datasets(definition, sides).describe(warnings::add);
    pairing = new Pairing(definition, described, warnings::add);
    Both<Relation> relations = Both.from(side -> described.on(side).relation());
    String marks =
        LoaderColumns.of(
                definition,
                described,
                sides.on(Side.TARGET).catalog(definition.target().connection()))
            .where();
    if (marks != null) {
      warnings.add(
          "rows that the target's loader has marked as deleted or outdated count as there; to leave them out, give the target this where: "
              + marks);
    }
    Cutoff cutoff = definition.cutoff();
    kept =
        cutoff == null
            ? new CutoffFilter.Applied(relations, null)
            : new CutoffFilter(cutoff, sides, warnings::add)
                .apply(
                    relations,
                    pairing.columns(),
                    pairing.rules(),
                    definition.reporting().showsKeys());
  }

  Reconciliation definition() {
    return definition;
  }

  Pairing pairing() {
    return pairing;
  }

  Groupings groupings() {
    return new Groupings(definition, pairing, pairing.rules(), warnings::add);
  }

  RowPlan rows() {
    return rows(pairing.layout(pairing.rules()));
  }

  RowPlan rows(RowLayout layout) {
    Both<Relation> scanned =
        sides.ask((side, queries) -> queries.pacing().scanned(kept.relations().on(side)));
    return new RowPlanner(definition, layout, sides, scanned).plan(warnings::add);
  }

  /** The plan that starts with these works, unless they would prove nothing. */
  Draft draft(@Nullable RowPlan rows, List<Grouping> groupings, List<Work> works) {
    List<ColumnPair> compared = new ArrayList<>();
    if (rows != null && definition.mode().comparesRowValues()) {
      compared.addAll(rows.layout().columns());
    }
    groupings.forEach(grouping -> compared.addAll(grouping.pairs()));
    new SameRows(definition, sides, described, compared).refuse();
    return (drill, usage) ->
        new Planned(
            new Plan(
                definition,
                kept.relations(),
                coverage(compared, works),
                rows == null ? null : rows.layout(),
                rows == null ? null : rows.axis(),
                rows == null ? null : rows.shares(),
                rows == null ? null : rows.method().checksum(),
                groupings,
                drill,
                works.size(),
                rows == null ? TOTALS : rows.method().strategy(),
                kept.report(),
                List.copyOf(warnings),
                usage,
                LocalDate.ofInstant(Instant.now(), ZoneOffset.UTC)),
            Task.numbered("", works));
  }

  private Coverage coverage(List<ColumnPair> compared, List<Work> works) {
    Both<SideColumns> columns = pairing.columns();
    Both<Set<Column>> read =
        Both.from(side -> compared.stream().map(pair -> pair.on(side)).collect(toSet()));
    boolean filtered =
        kept.report() != null
            || underRowPolicy()
            || Both.from(definition::on)
                .any(dataset -> dataset.where() != null || dataset.query() != null);
    return new Coverage(
        columns.source().all().stream().filter(read.source()::contains).map(Column::name).toList(),
        new Coverage.LeftOut(
            columns.source().other(read.source()),
            columns.target().other(read.target()),
            !described.all(Queries.Description::listsAllColumns)),
        works.get(0) instanceof Work.Listed
            ? Coverage.Rows.LISTED
            : filtered ? Coverage.Rows.FILTERED : Coverage.Rows.ALL);
  }

  private boolean underRowPolicy() {
    return described.any(side -> side.relation().traits().rowPolicy());
  }
}
