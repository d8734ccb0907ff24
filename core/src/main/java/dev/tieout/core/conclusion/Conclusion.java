package dev.tieout.core.conclusion;

import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Usage;
import dev.tieout.core.plan.Counts;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.Work;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.side.Both;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.Mode;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.tree.Branching;
import dev.tieout.core.tree.Confirmation;
import dev.tieout.core.tree.Step;
import dev.tieout.core.tree.TaskResult;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.GroupFinding;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.Layer;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.SideReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers a plan's results and findings, in any order, and gives the verdict. */
public final class Conclusion {
  private final Plan plan;
  private final Reconciliation definition;
  private final Map<String, Step> steps = new HashMap<>();
  private final Map<String, List<GroupFinding>> groupsByLayer = new HashMap<>();
  private final Confirmation confirmation = new Confirmation();
  private final RowSample firstSample;
  private final RowSample confirmedSample;

  public Conclusion(Plan plan) {
    this.plan = plan;
    this.definition = plan.definition();
    List<ColumnPair> keys = plan.rows() == null ? List.of() : plan.rows().keys();
    this.firstSample = new RowSample(keys, definition.reporting().sampleLimit());
    this.confirmedSample = new RowSample(keys, definition.reporting().sampleLimit());
  }

  /** The report on a reconciliation that has no verdict of its own. */
  public static ReconciliationReport unfinished(
      Reconciliation definition, Status status, @Nullable String error) {
    Both<SideReport> sides =
        Both.from(
            side -> {
              Dataset data = side.of(definition.source(), definition.target());
              return new SideReport(data.connection(), null, null, data.table(), null, 0, 0, 0);
            });
    return withoutFindings(definition, null, status, error, definition.warnings(), sides);
  }

  public void add(Task task, TaskResult result) {
    steps.putIfAbsent(task.path(), new Step(task, result));
  }

  public void add(Task task, FindingPage page) {
    RowSample sample = task.work() instanceof Work.Reread ? confirmedSample : firstSample;
    page.rows().forEach(sample::add);
    confirmation.add(task, page.suspects());
    groupsByLayer.computeIfAbsent(page.layer(), layer -> new ArrayList<>()).addAll(page.groups());
  }

  /**
   * The tasks that need the results of all others. Ask whenever none is open, until there are none.
   * Only a plan that confirms needs its pages for this.
   */
  public List<Task> followUp() {
    Evidence evidence = new Evidence(plan, steps);
    if (!evidence.unconfirmed.isEmpty()) {
      return evidence.unconfirmed.stream()
          .flatMap(fetch -> confirmation.tasksAfter(fetch).stream())
          .filter(task -> !steps.containsKey(task.path()))
          .toList();
    }
    return plan.drill() && evidence.rowCounts != null
        ? new Causes(plan, evidence).questions()
        : List.of();
  }

  /** Whether the task's rows were read again, so that its findings are not for the ledger. */
  public boolean supersedes(Task task) {
    return task.work() instanceof Work.Fetch && steps.containsKey(task.path() + ".0");
  }

  public ReconciliationReport report() {
    Evidence evidence = new Evidence(plan, steps);
    Summary found = evidence.summary;
    boolean stopped = found.differences() > Branching.differenceLimit(plan);
    Counts counts = evidence.wholeCounts;
    if (counts == null && evidence.missing == null && evidence.error == null) {
      counts = evidence.rowCounts;
    }
    Both<SideReport> sides = sides(evidence, counts);
    String error = error(evidence, stopped, counts);
    if (error != null) {
      return withoutFindings(definition, plan, Status.FAILED, error, plan.warnings(), sides);
    }
    List<Layer> layers = definition.mode() == Mode.PARITY ? layers(evidence) : List.of();
    boolean located = plan.drill() && evidence.rowCounts != null;
    boolean partial = found.differences() > definition.maxDifferences();
    RowSample sample = evidence.confirming ? confirmedSample : firstSample;
    List<RowFinding> rows = sample.rows();
    Causes causes = located ? new Causes(plan, evidence) : null;
    return new ReconciliationReport(
        Headings.heading(definition, plan),
        status(evidence, layers),
        null,
        warnings(evidence, counts),
        sides.source(),
        sides.target(),
        plan.coverage(),
        plan.strategy(),
        Headings.normalization(plan),
        plan.cutoff(),
        located ? (partial ? found.asPartial() : found) : null,
        causes == null ? List.of() : causes.columnDifferences(),
        causes == null ? List.of() : causes.explanations(),
        Optional.ofNullable(causes).map(Causes::sql).orElse(evidence.sqlOfGroups),
        rows,
        located
            && (sample.truncated()
                || partial
                || (found.differences() + found.accepted() > 0 && rows.isEmpty())),
        located ? new SegmentTree(plan, steps).nodes("") : List.of(),
        groups(),
        evidence.levels,
        layers);
  }

  private @Nullable String error(Evidence evidence, boolean stopped, @Nullable Counts counts) {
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

  private Status status(Evidence evidence, List<Layer> layers) {
    Status ofCounts =
        evidence.wholeCounts == null
            ? Status.SKIPPED
            : Branching.statusOfCounts(plan, evidence.wholeCounts);
    Status status =
        switch (definition.mode()) {
          case ROW_COUNT -> ofCounts;
          case ROW_CHECKSUM -> ofCounts.worst(evidence.statusOfRows());
          case AGGREGATE -> evidence.statusOfLayer(Grouping.NUMERIC_LAYER);
          case PARITY -> layers.stream().map(Layer::status).reduce(Status.SKIPPED, Status::worst);
        };
    if (status == Status.SKIPPED) {
      throw new IllegalStateException("nothing was compared");
    }
    return plan.cutoff() != null && plan.cutoff().beyondMaxLag() ? Status.MISMATCHED : status;
  }

  private static List<Layer> layers(Evidence evidence) {
    return List.of(
        new Layer(Grouping.COUNT_LAYER, evidence.statusOfLayer(Grouping.COUNT_LAYER)),
        new Layer(Grouping.NUMERIC_LAYER, evidence.statusOfLayer(Grouping.NUMERIC_LAYER)),
        new Layer(Grouping.HASH_LAYER, evidence.statusOfRows()));
  }

  private List<String> warnings(Evidence evidence, @Nullable Counts counts) {
    List<String> warnings = new ArrayList<>(plan.warnings());
    if (Counts.ZERO.equals(counts)) {
      warnings.add(
          plan.cutoff() == null ? "both sides are empty" : "the cutoff left both sides empty");
    }
    if (evidence.duplicateKeys) {
      warnings.add("the key is not unique: some differing rows share their key with other rows");
    }
    if (evidence.changedWhileRead) {
      warnings.add("a table changed while it was read: a segment's count differs between queries");
    }
    warnings.addAll(new Caveats(plan, evidence).warnings());
    return warnings;
  }

  private List<GroupFinding> groups() {
    return plan.groupings().stream()
        .sorted(Comparator.comparing(Grouping::layer))
        .flatMap(g -> GroupTree.of(g, groupsByLayer.getOrDefault(g.layer(), List.of())).stream())
        .toList();
  }

  private Both<SideReport> sides(Evidence evidence, @Nullable Counts counts) {
    return Both.from(
        side -> {
          Relation relation = plan.relations().on(side);
          Usage usage = evidence.usage.on(side);
          return new SideReport(
              relation.dataset().connection(),
              relation.engine(),
              relation.address(),
              relation.dataset().table(),
              counts == null ? null : side.of(counts.source(), counts.target()),
              usage.queries(),
              usage.rowsFetched(),
              usage.millis());
        });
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
        null,
        plan == null ? null : plan.strategy(),
        Headings.normalization(plan),
        plan == null ? null : plan.cutoff(),
        null,
        List.of(),
        List.of(),
        null,
        List.of(),
        false,
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }
}
