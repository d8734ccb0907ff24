package dev.tieout.cli.suite;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.suite.Durations;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.suite.reading.SuiteOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where connections are defined, and how they are used. */
public class ConnectionFlags {
  @Option(
      names = "--connections",
      paramLabel = "FILE",
      description = "A file of connections. Default: .connections.yaml or connections.yaml here.")
  public @Nullable Path connections;

  @Option(names = "--var", paramLabel = "NAME=VALUE", description = "Set a template variable.")
  List<String> variables = new ArrayList<>();

  @Option(
      names = "--now",
      paramLabel = "TIME",
      description = "What {{ now }}, {{ today }} and {{ yesterday }} go by. Default: the clock.")
  @Nullable String now;

  @Option(
      names = {"-e", "--env", "--environment"},
      paramLabel = "NAME",
      description = "Apply one of the suite's environments.")
  @Nullable String environment;

  @Option(names = "--env-file", paramLabel = "FILE", description = "The file of environments.")
  @Nullable Path environmentFile;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long a query may be silent, where the suite does not say. Default: 5m.")
  @Nullable String timeout;

  /** For a command in which {@code --include} and {@code --exclude} choose something else. */
  public SuiteOptions optionsForAll(Terminal terminal) {
    return options(terminal, List.of(), List.of());
  }

  /** The file of {@code --connections}, or else the one that a run would find. */
  public Optional<Path> connectionsFile() {
    return Optional.ofNullable(connections)
        .or(
            () ->
                ConnectionsFile.USUAL_NAMES.stream()
                    .map(Path::of)
                    .filter(Files::exists)
                    .findFirst());
  }

  public Map<String, Connection> readConnections(Terminal terminal) {
    return connectionsFile()
        .map(file -> ConnectionsFile.read(file, terminal.environment()).connections())
        .orElse(Map.of());
  }

  /** For a command that asks a database with no suite to say how long it may take. */
  public Duration queryTimeout() {
    return Objects.requireNonNullElse(parseTimeout(), Duration.ofMinutes(5));
  }

  final SuiteOptions options(Terminal terminal, List<String> include, List<String> exclude) {
    return new SuiteOptions(
        parseVariables(variables),
        include,
        exclude,
        connections,
        environment,
        environmentFile,
        parseTimeout(),
        Path.of(""),
        terminal.environment(),
        Instant.now(),
        CommandRefused.unlessValid("--", () -> RunLabels.parse(now, List.of())));
  }

  public static Map<String, String> parseVariables(List<String> variables) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String variable : variables) {
      int equals = variable.indexOf('=');
      if (equals < 1) {
        throw new CommandRefused("--var takes NAME=VALUE, not '" + variable + "'");
      }
      values.put(variable.substring(0, equals), variable.substring(equals + 1));
    }
    return values;
  }

  private @Nullable Duration parseTimeout() {
    if (timeout == null) {
      return null;
    }
    return Durations.parse(timeout)
        .filter(duration -> duration.toMillis() > 0)
        .orElseThrow(
            () ->
                new CommandRefused(
                    "--timeout takes a time such as 90s or 10m, not '" + timeout + "'"));
  }
}
