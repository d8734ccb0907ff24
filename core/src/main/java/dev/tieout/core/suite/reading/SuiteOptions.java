package dev.tieout.core.suite.reading;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the caller adds to a suite file.
 *
 * @param variables from {@code --var}
 * @param include names or {@code *} patterns; empty for all reconciliations
 * @param connectionsFile from {@code --connections}
 * @param environment from {@code -e}
 * @param environmentFile from {@code --env-file}
 * @param queryTimeout from {@code --timeout}, for reconciliations that set none
 * @param workingDirectory where a connections file is looked for when none is named
 * @param processEnvironment what {@code ${NAME}} reads
 * @param now the instant that templates see: that of the labels, if they give one
 */
public record SuiteOptions(
    Map<String, String> variables,
    List<String> include,
    List<String> exclude,
    @Nullable Path connectionsFile,
    @Nullable String environment,
    @Nullable Path environmentFile,
    @Nullable Duration queryTimeout,
    Path workingDirectory,
    Map<String, String> processEnvironment,
    Instant now,
    RunLabels labels) {

  public SuiteOptions {
    now = requireNonNullElse(labels.now(), now);
  }

  public SuiteOptions with(RunLabels other) {
    return new SuiteOptions(
        variables,
        include,
        exclude,
        connectionsFile,
        environment,
        environmentFile,
        queryTimeout,
        workingDirectory,
        processEnvironment,
        now,
        other);
  }

  /** No flags, and nothing of this process: no environment, and no file outside the folder. */
  public static SuiteOptions sealed(Path folder, Instant now) {
    return new SuiteOptions(
        Map.of(),
        List.of(),
        List.of(),
        null,
        null,
        null,
        null,
        folder,
        Map.of(),
        now,
        RunLabels.NONE);
  }

  @Override
  public String toString() {
    // The process's environment holds passwords.
    return "SuiteOptions[include=" + include + ", exclude=" + exclude + "]";
  }
}
