package dev.tieout.core.suite.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tieout.core.suite.Problem;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.SuiteRefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Short ways for tests to write a suite and read it. */
final class Suites {
  /** A Thursday. */
  static final Instant NOW = Instant.parse("2026-03-05T14:07:09.120Z");

  static final String CONNECTIONS = "connections: {left: {duckdb: {}}, right: {duckdb: {}}}\n";
  static final String SIDES =
      "source: {connection: left, table: a}, target: {connection: right, table: b}";

  private Suites() {}

  /** A suite of one reconciliation, {@code orders}, with these keys in flow style on line 2. */
  static String with(String keys) {
    String source = keys.startsWith("source:") ? "" : "source: {connection: left, table: a}, ";
    return CONNECTIONS
        + "reconciliations: {orders: {target: {connection: right, table: b}, "
        + source
        + keys
        + "}}\n";
  }

  static Suite read(String yaml) {
    return new Flags().read(yaml);
  }

  static Reconciliation first(String yaml) {
    return read(yaml).reconciliations().get(0);
  }

  static List<String> refusals(String yaml) {
    return refusals(() -> read(yaml));
  }

  static List<String> refusals(Runnable reading) {
    SuiteRefusedException refusal = catchThrowableOfType(SuiteRefusedException.class, reading::run);
    assertThat(refusal).as("a refusal").isNotNull();
    return refusal.problems().stream().map(Problem::toString).toList();
  }

  static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a command line would pass. */
  static final class Flags {
    final Map<String, String> variables = new LinkedHashMap<>();
    final Map<String, String> processEnvironment = new HashMap<>();
    List<String> include = List.of();
    List<String> exclude = List.of();
    Path connectionsFile;
    String environment;
    Path environmentFile;
    Duration timeout;
    Path workingDirectory = Path.of("no-such-folder");

    Flags variable(String name, String value) {
      variables.put(name, value);
      return this;
    }

    Flags exported(String name, String value) {
      processEnvironment.put(name, value);
      return this;
    }

    SuiteOptions options() {
      return new SuiteOptions(
          variables,
          include,
          exclude,
          connectionsFile,
          environment,
          environmentFile,
          timeout,
          workingDirectory,
          processEnvironment,
          NOW,
          RunLabels.NONE);
    }

    Suite read(String yaml) {
      return SuiteReader.read(yaml, Path.of("suite.yaml"), options());
    }

    Reconciliation first(String yaml) {
      return read(yaml).reconciliations().get(0);
    }
  }
}
