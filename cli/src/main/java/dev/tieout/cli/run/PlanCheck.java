package dev.tieout.cli.run;

import dev.tieout.cli.run.SlotPool.Job;
import dev.tieout.core.access.Cancellation;
import dev.tieout.core.plan.Planner;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.engines.ConnectionPools;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What planning one reconciliation against its databases found.
 *
 * @param warnings those that the suite check could not give
 */
public record PlanCheck(String reconciliation, @Nullable String error, List<String> warnings) {

  /** Plans each reconciliation, side by side, and runs neither setup nor any task. */
  public static List<PlanCheck> of(Suite suite, Cancellation cancellation) {
    try (ConnectionPools pools = ConnectionPools.forCommandLine(suite.connections());
        SlotPool slots = new SlotPool(suite.connections(), SlotPool.MOST_JOBS)) {
      Planner planner = new Planner(pools);
      List<Job<PlanCheck>> jobs =
          suite.reconciliations().stream()
              .map(each -> slots.submit(each, () -> check(each, planner, cancellation)))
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
      Reconciliation definition, Planner planner, Cancellation cancellation) {
    try {
      cancellation.check();
      List<String> warnings =
          planner.plan(definition, true, cancellation).plan().warnings().stream()
              .filter(warning -> !definition.warnings().contains(warning))
              .toList();
      return new PlanCheck(definition.name(), null, warnings);
    } catch (RuntimeException e) {
      return new PlanCheck(definition.name(), Errors.describe(e, definition), List.of());
    }
  }
}
