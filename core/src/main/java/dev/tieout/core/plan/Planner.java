package dev.tieout.core.plan;

import dev.tieout.core.access.Databases;
import dev.tieout.core.access.Sides;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.suite.Reconciliation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a reconciliation into a plan and its first tasks. Each kind of check plans for itself. */
public record Planner(Databases databases) {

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
            databases, definition, cancellation, sides -> draft(definition, sides, locate));
    return outcome.orThrow().finish(locate, outcome.usage());
  }

  /** Plans to compare only the rows of these keys, which are by column and as compared text. */
  public Planned planListed(
      Reconciliation definition,
      List<Map<String, @Nullable String>> keys,
      Cancellation cancellation) {
    Reconciliation listed = definition.forListedRows();
    Sides.Outcome<Draft> outcome =
        Sides.attempt(
            databases,
            listed,
            cancellation,
            sides -> RowCheck.listed(new ComparedData(listed, sides), keys));
    return outcome.orThrow().finish(true, outcome.usage());
  }

  private static Draft draft(Reconciliation definition, Sides sides, boolean drill) {
    return switch (definition.mode()) {
      case ROW_CHECKSUM -> RowCheck.values(new ComparedData(definition, sides), drill);
      case ROW_COUNT -> RowCheck.counts(new ComparedData(definition, sides), drill);
      case AGGREGATE -> TotalsCheck.aggregate(new ComparedData(definition, sides));
      case STRUCTURE -> StructureCheck.draft(definition, sides);
      case PARITY -> TotalsCheck.parity(new ComparedData(definition, sides));
    };
  }
}
