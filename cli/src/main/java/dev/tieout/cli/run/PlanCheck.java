package dev.tieout.cli.run;

import dev.tieout.cli.run.JobPool.Job;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.plan.ColumnPreview;
import dev.tieout.core.plan.Planner;
import dev.tieout.core.plan.Previewer;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.engines.ConnectionPools;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What planning one reconciliation against its databases found.
 *
 * @param warnings those that the suite check could not give
 * @param columns empty unless they were asked for
 */
public record PlanCheck(
    String reconciliation,
    @Nullable String error,
    List<String> warnings,
    List<ColumnPreview> columns) {

  /** Plans each reconciliation, side by side, and runs neither setup nor any task. */
  public static List<PlanCheck> of(
      Suite suite, boolean withColumns, Consumer<String> waits, Cancellation cancellation) {
    try (ConnectionPools pools = ConnectionPools.forCommandLine(suite.connections(), waits);
        JobPool slots = new JobPool(suite.connections(), JobPool.MOST_JOBS)) {
      List<Job<PlanCheck>> jobs =
          suite.reconciliations().stream()
              .map(each -> slots.submit(each, () -> check(each, pools, withColumns, cancellation)))
              .toList();
      return jobs.stream().map(Job::await).toList();
    }
  }

  public static boolean skipsSetup(Suite suite) {
    return !suite.scripts().setup().isEmpty()
        || suite.reconciliations().stream()
            .anyMatch(each -> !suite.scriptsOf(each).setup().isEmpty());
  }

  private static PlanCheck check(
      Reconciliation definition,
      ConnectionPools pools,
      boolean withColumns,
      Cancellation cancellation) {
    List<ColumnPreview> columns = List.of();
    try {
      cancellation.check();
      if (withColumns) {
        columns = Previewer.preview(pools, definition, cancellation).columns();
      }
      List<String> warnings =
          new Planner(pools)
              .plan(definition, true, cancellation).plan().warnings().stream()
                  .filter(warning -> !definition.warnings().contains(warning))
                  .toList();
      return new PlanCheck(definition.name(), null, warnings, columns);
    } catch (RuntimeException e) {
      return new PlanCheck(
          definition.name(), ErrorText.describe(e, definition), List.of(), columns);
    }
  }
}
