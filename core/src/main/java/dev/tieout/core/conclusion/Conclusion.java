package dev.tieout.core.conclusion;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Usage;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.tree.Step;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.Layer;
import dev.tieout.core.verdict.ReconciliationReport.RowEvidence;
import dev.tieout.core.verdict.ReconciliationReport.StructureEvidence;
import dev.tieout.core.verdict.ReconciliationReport.Terms;
import dev.tieout.core.verdict.ReconciliationReport.TotalsEvidence;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import dev.tieout.core.verdict.Suspect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The verdict that a plan's results give. It works out for itself which tasks had to run. */
public final class Conclusion {
  private final Plan plan;
  private final Reconciliation definition;
  private final Function<String, @Nullable Step> steps;
  private final Evidence evidence;

  /** {@code steps} gives the task at a path with its result, if it has one. */
  public Conclusion(Plan plan, Function<String, @Nullable Step> steps) {
    this.plan = plan;
    this.definition = plan.definition();
    this.steps = steps;
    this.evidence = Evidence.of(plan, steps);
  }

  /** The report on a reconciliation that has no verdict of its own. */
  public static ReconciliationReport unfinished(
      Reconciliation definition, Status status, @Nullable String error) {
    Both<SideReport> sides =
        Both.from(
            side -> {
              Dataset data = side.of(definition.source(), definition.target());
              return new SideReport(
                      data.connection(),
                      null,
                      null,
                      data.table(),
                      definition.structure() == null ? null : requireNonNullElse(data.schema(), ""),
                      List.of(),
                      null,
                      0,
                      0,
                      0,
                      data.parts().stream()
                          .map(
                              part ->
                                  new SideReport.Part(
                                      part.connection(), null, null, part.table(), null))
                          .toList())
                  .orTablesOf(requireNonNullElse(data.query(), ""));
            });
    return withoutFindings(definition, null, status, error, definition.warnings(), sides);
  }

  /** The tasks that need the results of all others. {@code suspects} gives a fetch's, by path. */
  public List<Task> followUp(Function<String, List<Suspect>> suspects) {
    if (evidence.unbalanced != null) {
      return List.of(evidence.unbalanced);
    }
    if (!evidence.unconfirmed.isEmpty()) {
      return evidence.unconfirmed.stream()
          .flatMap(fetch -> Confirmation.tasksAfter(fetch, suspects.apply(fetch.path())).stream())
          .filter(task -> steps.apply(task.path()) == null)
          .toList();
    }
    return located() ? evidence.causes.questions() : List.of();
  }

  /** {@code keep} gets the paths of the tasks whose findings stand, unless the verdict fails. */
  public ReconciliationReport report(Function<List<String>, Listing> keep) {
    boolean stopped = evidence.summary.differences() > Branching.differenceLimit(plan);
    Counts counts = evidence.wholeCounts;
    if (counts == null && evidence.missing == null && evidence.error == null) {
      counts = evidence.rowCounts;
    }
    Both<SideReport> sides = sides(counts);
    String error = error(stopped, counts);
    if (error != null) {
      return withoutFindings(definition, plan, Status.FAILED, error, plan.warnings(), sides);
    }
    List<Layer> layers =
        definition.mode() == Mode.PARITY && !plan.listsRows() ? layers() : List.of();
    Listing listing = keep.apply(evidence.paged);
    return new ReconciliationReport(
        Headings.heading(definition, plan),
        status(layers),
        null,
        warnings(counts, listing),
        sides.source(),
        sides.target(),
        new Terms(
            plan.coverage(), plan.strategy(), Headings.normalization(plan), plan.cutoff(), null),
        located() ? rows(listing) : RowEvidence.unlocated(evidence.sqlOfGroups),
        new TotalsEvidence(listing.groups(), evidence.levels, layers),
        evidence.structure == null
            ? StructureEvidence.NONE
            : new StructureEvidence(listing.structure.items(), evidence.structure));
  }

  private RowEvidence rows(Listing listing) {
    Summary found = evidence.summary;
    boolean partial = found.differences() > definition.maxDifferences();
    Shortlist<RowFinding> sample = evidence.confirming ? listing.rereadRows : listing.firstRows;
    List<RowFinding> rows = sample.items();
    Causes causes = evidence.causes;
    return new RowEvidence(
        partial ? found.asPartial() : found,
        causes.columnDifferences(),
        causes.explanations(),
        Optional.ofNullable(causes.sql()).orElse(evidence.sqlOfGroups),
        rows,
        sample.truncated()
            || partial
            || (found.differences() + found.accepted() > 0 && rows.isEmpty()),
        evidence.segments);
  }

  private boolean located() {
    return plan.drill() && evidence.rowCounts != null;
  }

  private @Nullable String error(boolean stopped, @Nullable Counts counts) {
    if (evidence.error != null) {
      return evidence.error;
    }
    if (evidence.missing != null && !stopped) {
      return "segment " + evidence.missing + " has no result";
    }
    if (counts != null && counts.source() < definition.minRows()) {
      return "the source has " + counts.source() + " rows, and min_rows is " + definition.minRows();
    }
    return null;
  }

  private Status status(List<Layer> layers) {
    Status ofCounts =
        evidence.wholeCounts == null
            ? Status.SKIPPED
            : Branching.statusOfCounts(plan, evidence.wholeCounts);
    Status status =
        switch (plan.listsRows() ? Mode.ROW_CHECKSUM : definition.mode()) {
          case ROW_COUNT -> ofCounts;
          case ROW_CHECKSUM -> ofCounts.worst(evidence.statusOfRows());
          case AGGREGATE -> evidence.statusOfLayer(Grouping.NUMERIC_LAYER);
          case STRUCTURE ->
              evidence.structure == null
                  ? Status.SKIPPED
                  : evidence.structure.faults() > 0 ? Status.MISMATCHED : Status.PASSED;
          case PARITY -> layers.stream().map(Layer::status).reduce(Status.SKIPPED, Status::worst);
        };
    if (status == Status.SKIPPED) {
      throw new IllegalStateException("nothing was compared");
    }
    return plan.cutoff() != null && plan.cutoff().beyondMaxLag() ? Status.MISMATCHED : status;
  }

  private List<Layer> layers() {
    return List.of(
        new Layer(Grouping.COUNT_LAYER, evidence.statusOfLayer(Grouping.COUNT_LAYER)),
        new Layer(Grouping.NUMERIC_LAYER, evidence.statusOfLayer(Grouping.NUMERIC_LAYER)),
        new Layer(Grouping.HASH_LAYER, evidence.statusOfRows()));
  }

  private List<String> warnings(@Nullable Counts counts, Listing listing) {
    List<String> warnings = new ArrayList<>(plan.warnings());
    if (Counts.ZERO.equals(counts) && !plan.listsRows()) {
      warnings.add(
          plan.cutoff() == null ? "both sides are empty" : "the cutoff left both sides empty");
    }
    if (evidence.duplicateKeys) {
      warnings.add("the key is not unique: some differing rows share their key with other rows");
    }
    if (evidence.changedWhileRead) {
      warnings.add("a table changed while it was read: a segment's count differs between queries");
    }
    if (listing.omitsGroups()) {
      warnings.add(
          "more groups differ than a report lists; the ledger and --rows-out have them all");
    }
    warnings.addAll(new Caveats(plan, evidence).warnings());
    return warnings;
  }

  private Both<SideReport> sides(@Nullable Counts counts) {
    return Both.from(
        side -> {
          Relation relation = plan.relations().on(side);
          Usage usage = evidence.usage.on(side);
          return new SideReport(
              relation.dataset().connection(),
              relation.engine(),
              relation.address(),
              relation.dataset().table(),
              definition.structure() == null ? null : String.join(".", relation.table()),
              definition.structure() == null ? relation.resolvedTables() : List.of(),
              counts == null ? null : side.of(counts.source(), counts.target()),
              usage.queries(),
              usage.rowsFetched(),
              usage.millis(),
              parts(side, counts == null ? null : evidence.rowsByPart));
        });
  }

  private List<SideReport.Part> parts(Side side, @Nullable Both<List<Long>> counts) {
    List<SideReport.Part> parts = new ArrayList<>();
    for (Relation.Part part : plan.relations().on(side).parts()) {
      Relation rows = part.relation();
      parts.add(
          new SideReport.Part(
              rows.dataset().connection(),
              rows.engine(),
              rows.address(),
              rows.dataset().table(),
              counts == null ? null : counts.on(side).get(parts.size())));
    }
    return parts;
  }

  private static ReconciliationReport withoutFindings(
      Reconciliation definition,
      @Nullable Plan plan,
      Status status,
      @Nullable String error,
      List<String> warnings,
      Both<SideReport> sides) {

    return new ReconciliationReport(
        Headings.heading(definition, plan),
        status,
        error,
        warnings,
        sides.source(),
        sides.target(),
        plan == null
            ? new Terms(null, null, Headings.normalization(null), null, null)
            : new Terms(null, plan.strategy(), Headings.normalization(plan), plan.cutoff(), null),
        RowEvidence.unlocated(null),
        new TotalsEvidence(List.of(), List.of(), List.of()),
        StructureEvidence.NONE);
  }
}
