package dev.tieout.core.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the command line read a run's suite, so that a recheck finds the same connections and
 * setup. Neither is recorded itself, as both can hold secrets. Paths are absolute.
 *
 * @param variables from {@code --var}, less those whose names say that they are secret
 * @param readAt the instant that templates saw
 * @param rowsPerSecond from {@code diff}, which holds for whatever takes up its run
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Origin(
    @Nullable String suiteFile,
    @Nullable String connectionsFile,
    @Nullable String environment,
    @Nullable String environmentFile,
    String workingDirectory,
    Map<String, String> variables,
    Instant readAt,
    @Nullable Long rowsPerSecond) {
  public Origin inFile(String otherSuiteFile) {
    return new Origin(
        otherSuiteFile,
        connectionsFile,
        environment,
        environmentFile,
        workingDirectory,
        variables,
        readAt,
        rowsPerSecond);
  }
}
