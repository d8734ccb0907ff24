package dev.tieout.core.messages;

import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.edition.Edition;
import dev.tieout.core.verdict.Parent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked suite, as the gateway hands it to the audit service.
 *
 * @param digest of what the client sent, to tell a repeat from a reused idempotency key
 * @param edition null for a draft, a recheck or a drill
 * @param whole whether it is what a stored suite's schedule would run
 */
public record RunRequest(
    String suite,
    List<Reconciliation> reconciliations,
    boolean drill,
    String submittedBy,
    @Nullable String idempotencyKey,
    String digest,
    @Nullable Parent parent,
    @Nullable Edition edition,
    boolean whole) {

  public RunRequest asDraft() {
    return new RunRequest(
        suite, reconciliations, drill, submittedBy, idempotencyKey, digest, parent, null, false);
  }
}
