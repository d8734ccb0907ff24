package dev.tieout.core.messages;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.suite.Schedule;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A suite that the services keep, as the API gives it.
 *
 * @param text as it was written; null in a list
 * @param reconciliations how many it had when it was saved
 * @param lastRun the newest run under this name, however it was started
 * @param skippedFirings the latest ones, newest first
 */
public record StoredSuite(
    String name,
    String title,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String text,
    int reconciliations,
    @Nullable Schedule schedule,
    @Nullable Instant nextFiring,
    String savedBy,
    Instant savedAt,
    @Nullable RunState lastRun,
    List<SkippedFiring> skippedFirings) {

  /** Suites by name, and the cursor of the rest if there are any. */
  public record Page(List<StoredSuite> suites, @Nullable String next) {}

  /** A checked suite, as the gateway hands it to the audit service to keep. */
  public record Draft(
      String name,
      String title,
      String text,
      List<String> reconciliations,
      @Nullable Schedule schedule,
      String savedBy) {}

  /** What saving did: {@code created} is false where it replaced a suite. */
  public record Saved(boolean created, StoredSuite suite) {}
}
