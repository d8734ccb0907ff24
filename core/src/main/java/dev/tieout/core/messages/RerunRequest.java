package dev.tieout.core.messages;

import dev.tieout.core.rerun.Rerun;
import org.jspecify.annotations.Nullable;

/** A recheck or deeper drill, as the gateway hands it to the audit service. */
public record RerunRequest(
    String runId,
    Rerun rerun,
    boolean drill,
    String submittedBy,
    @Nullable String idempotencyKey) {}
