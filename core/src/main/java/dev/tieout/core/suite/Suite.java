package dev.tieout.core.suite;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A suite that passed its check, ready to run.
 *
 * @param connections by name; empty in a suite sent to the API
 * @param reconciliations the chosen ones, in the file's order
 * @param scripts what runs once around the whole suite
 * @param warnings every warning of the check, with its place
 */
public record Suite(
    String name,
    String title,
    @Nullable String description,
    Map<String, Connection> connections,
    List<Reconciliation> reconciliations,
    Scripts scripts,
    Map<String, Scripts> reconciliationScripts,
    List<Problem> warnings) {

  /** What runs around one reconciliation, after the suite's own setup. */
  public Scripts scriptsOf(Reconciliation reconciliation) {
    return reconciliationScripts.getOrDefault(reconciliation.name(), Scripts.NONE);
  }
}
