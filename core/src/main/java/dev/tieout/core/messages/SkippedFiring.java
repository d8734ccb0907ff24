package dev.tieout.core.messages;

import dev.tieout.core.json.Labelled;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A time at which a schedule was due, and started no run.
 *
 * @param runId the run that was still going, if that is the cause
 */
public record SkippedFiring(
    String suite, Instant dueAt, Cause cause, String reason, @Nullable String runId) {
  /** How many of a suite's latest are kept. */
  public static final int SHOWN = 10;

  /** Why no run started. */
  public enum Cause implements Labelled {
    STILL_RUNNING,
    /** No audit service ran until a later firing was due too. */
    MISSED,
    /** The suite no longer passes its check, or too many runs are queued. */
    REFUSED
  }
}
