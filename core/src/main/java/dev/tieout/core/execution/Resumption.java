package dev.tieout.core.execution;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Relation;
import dev.tieout.core.access.Sides;
import dev.tieout.core.compare.RowWidth;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.side.Both;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import java.time.Duration;
import java.util.Optional;

/** Whether a run can go on with the plan, and so the results, of an earlier one. */
public final class Resumption {
  /** How long those are kept. */
  public static final Duration KEPT_FOR = Duration.ofDays(7);

  private Resumption() {}

  /**
   * True if both sides have the databases, columns and files that they had.
   *
   * @throws Failure if that cannot be found out just now
   */
  public static boolean holds(Databases databases, Plan plan, Cancellation cancellation) {
    if (plan.definition().structure() != null) {
      return false;
    }
    Sides.Outcome<Both<Side>> outcome =
        Sides.attempt(
            databases,
            plan.definition(),
            cancellation,
            sides ->
                sides.ask(
                    (side, queries) -> {
                      new Reads(plan, sides, true, RowWidth.NARROW).check(side, queries);
                      return side;
                    }));
    return Failure.unlessPermanent(() -> Optional.of(outcome.orThrow())).isPresent();
  }

  /** The same for a verdict, whose plan had this {@link Plan#fingerprint}. */
  public static boolean holds(
      Databases databases,
      Reconciliation definition,
      String fingerprint,
      Cancellation cancellation) {
    Sides.Outcome<Both<Relation>> found =
        Sides.attempt(
            databases,
            definition,
            cancellation,
            sides ->
                sides.ask((side, queries) -> queries.describe(definition.on(side)).relation()));
    return Failure.unlessPermanent(() -> Optional.of(found.orThrow()))
        .map(Relation::fingerprint)
        .filter(fingerprint::equals)
        .isPresent();
  }
}
