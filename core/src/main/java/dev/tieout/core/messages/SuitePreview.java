package dev.tieout.core.messages;

import dev.tieout.core.plan.Preview;
import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Schedule;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer of {@code POST /checks} for a valid suite.
 *
 * @param nextFirings the first few, if it were saved now
 * @param warnings what its text alone gives cause for
 * @param problems why its reconciliations would fail, each at its line
 */
public record SuitePreview(
    String suite,
    String title,
    @Nullable Schedule schedule,
    List<Instant> nextFirings,
    List<Problem> warnings,
    List<Problem> problems,
    List<Preview> reconciliations) {

  /** What the gateway asks of the audit service. */
  public record Question(List<Reconciliation> reconciliations, boolean survey) {}

  /** One preview for each reconciliation of the question, in its order. */
  public record Answer(List<Preview> reconciliations) {}
}
