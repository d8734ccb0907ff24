package dev.tieout.cli.compare;

import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.verdict.Origin;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Notes where a suite was read from. */
final class Origins {
  private Origins() {}

  static Origin of(@Nullable Path suiteFile, SuiteOptions options) {
    Map<String, String> variables = new TreeMap<>(options.variables());
    variables.keySet().removeIf(Secret::isSuggestedBy);
    return new Origin(
        absolute(suiteFile),
        absolute(options.connectionsFile()),
        options.environment(),
        absolute(options.environmentFile()),
        options.workingDirectory().toAbsolutePath().toString(),
        variables,
        options.now().truncatedTo(ChronoUnit.MILLIS));
  }

  private static @Nullable String absolute(@Nullable Path file) {
    return file == null ? null : file.toAbsolutePath().toString();
  }
}
