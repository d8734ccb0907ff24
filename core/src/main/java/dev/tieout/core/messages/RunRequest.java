package dev.tieout.core.messages;

import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.Parent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked suite, as the gateway hands it to the audit service.
 *
 * @param digest of what the client sent, to tell a repeat from a reused idempotency key
 */
public record RunRequest(
    String suite,
    List<Reconciliation> reconciliations,
    boolean drill,
    String submittedBy,
    @Nullable String idempotencyKey,
    String digest,
    @Nullable Parent parent) {}
