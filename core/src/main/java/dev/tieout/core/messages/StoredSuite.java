package dev.tieout.core.messages;

import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.suite.Schedule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A suite that the services keep, as the API gives it.
 *
 * @param text as it was written; null in a list
 * @param reconciliations how many it had when it was saved
 * @param version changes with the text; it is the {@code ETag}
 * @param standing how many of its tables have each standing, worst first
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
    String version,
    Map<Outcome, Long> standing,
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
      String savedBy,
      Expectation expected) {}

  /**
   * What a change takes the suite to be, as {@code If-Match} and {@code If-None-Match} say it.
   *
   * @param oneOf versions, or {@code *} for any; with none, nothing is asked
   */
  public record Expectation(List<String> oneOf, boolean absent) {
    public static final Expectation NONE = new Expectation(List.of(), false);

    /** {@code version} is null where there is no such suite. */
    public void check(String name, @Nullable String version) {
      if (absent && version != null) {
        throw new Refusal(412, "a suite named " + name + " is stored already");
      }
      if (!oneOf.isEmpty()
          && (version == null || !(oneOf.contains(version) || oneOf.contains("*")))) {
        throw new Refusal(
            412,
            "the suite "
                + name
                + " was "
                + (version == null ? "deleted" : "saved again")
                + " after you read it");
      }
    }
  }

  /** The version of a suite with this text. */
  public static String versionOf(String text) {
    return sha256Hex(text).substring(0, 32);
  }

  /** What saving did: {@code created} is false where it replaced a suite. */
  public record Saved(boolean created, StoredSuite suite) {}
}
