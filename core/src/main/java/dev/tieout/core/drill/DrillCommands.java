package dev.tieout.core.drill;

import dev.tieout.core.conclusion.Listing;
import dev.tieout.core.plan.Task;
import dev.tieout.core.verdict.ReconciliationReport;
import java.time.Duration;
import java.util.List;

/** What a {@link Drill} tells whoever carries its events to do. */
public interface DrillCommands {
  /** Has an open task run, once the delay has passed and its connections have room. */
  void issue(Task task, Duration delay);

  /**
   * Keeps the pages that count for these tasks as the ledger's findings, in this order, and gives
   * their listing. Every other page is dropped. A failed or cancelled drill keeps none.
   */
  Listing keep(List<String> paths);

  /** The last command. Tasks that still run are no longer wanted. */
  void conclude(ReconciliationReport report);
}
