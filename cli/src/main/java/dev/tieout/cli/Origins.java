package dev.tieout.cli;

import java.nio.file.Path;
import java.util.TreeMap;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.suite.reading.SuiteOptions;
import org.jspecify.annotations.Nullable;
import java.util.Map;
import java.time.temporal.ChronoUnit;
import dev.tieout.core.suite.Secret;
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

  static @Nullable Path path(@Nullable String text) {
    return text == null ? null : Path.of(text);
  }

  private static @Nullable String absolute(@Nullable Path file) {
    return file == null ? null : file.toAbsolutePath().toString();
  }
}
