package dev.tieout.cli.compare;

import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.suite.Scripts;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.core.suite.reading.RunLabels;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.core.verdict.Origin;
import dev.tieout.core.verdict.RunReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the connections of an earlier run, and the setup around them, where that run read them. No
 * record holds them, as they hold secrets.
 */
public final class FirstConnections {
  private final RunReport first;
  private final Terminal terminal;
  private final boolean named;
  private final SuiteOptions options;
  private final @Nullable Path suiteFile;
  private final @Nullable Long rowsPerSecond;

  /** A connections file that the user names takes the place of the first run's. */
  FirstConnections(
      RunReport first,
      @Nullable Path connections,
      Map<String, String> secretVariables,
      Terminal terminal) {
    this.first = first;
    this.terminal = terminal;
    named = connections != null;
    Origin origin =
        Objects.requireNonNullElseGet(
            first.origin(),
            () -> new Origin(null, null, null, null, "", Map.of(), first.startedAt(), null));
    rowsPerSecond = origin.rowsPerSecond();
    if (!secretVariables.keySet().stream().allMatch(Secret::isSuggestedBy)) {
      throw new CommandRefused(
          "--var: the first run's variables stay as they were; use `run` to change one");
    }
    Map<String, String> variables = new HashMap<>(origin.variables());
    variables.putAll(secretVariables);
    suiteFile = path(origin.suiteFile());
    options =
        new SuiteOptions(
            variables,
            List.of(),
            List.of(),
            named ? connections : path(origin.connectionsFile()),
            origin.environment(),
            path(origin.environmentFile()),
            null,
            Path.of(origin.workingDirectory()),
            terminal.environment(),
            origin.readAt(),
            RunLabels.NONE);
  }

  Origin origin() {
    return originOf(suiteFile, options.connectionsFile(), options, rowsPerSecond);
  }

  public List<Path> files() {
    return Stream.of(suiteFile, options.connectionsFile(), options.environmentFile())
        .filter(Objects::nonNull)
        .toList();
  }

  /** A suite of these definitions, whatever the suite file says of them now. */
  public Suite around(List<Reconciliation> definitions) {
    Set<String> needed = new TreeSet<>();
    definitions.stream()
        .flatMap(Reconciliation::datasets)
        .forEach(each -> needed.add(each.connection()));
    Suite now = read(needed);
    for (String name : needed) {
      Connection connection = now.connections().get(name);
      if (connection == null || connection.disabled()) {
        throw gone(
            "the connection " + name + " is " + (connection == null ? "not defined" : "disabled"),
            needed);
      }
    }
    Map<String, Connection> connections = new LinkedHashMap<>(now.connections());
    Long rate = rowsPerSecond;
    if (rate != null) {
      connections.replaceAll((name, connection) -> connection.atMost(rate));
    }
    return new Suite(
        first.suite(),
        first.suite(),
        null,
        null,
        connections,
        definitions,
        now.scripts(),
        now.reconciliationScripts(),
        List.of(),
        null);
  }

  private Suite read(Set<String> needed) {
    Path connectionsFile = options.connectionsFile();
    if (!named && connectionsFile != null && !Files.exists(connectionsFile)) {
      throw gone(connectionsFile + " is gone", needed);
    }
    String trouble =
        "run " + first.runId() + " had no suite file on this machine (diff keeps one with --save)";
    if (suiteFile != null) {
      try {
        return SuiteReader.read(suiteFile, options);
      } catch (SuiteRefusedException e) {
        trouble =
            Files.exists(suiteFile)
                ? "the run's suite is now refused:\n" + e.getMessage()
                : suiteFile + " is gone";
      }
    }
    if (connectionsFile == null) {
      throw gone(trouble, needed);
    }
    Map<String, Connection> connections =
        ConnectionsFile.read(connectionsFile, terminal.environment()).connections();
    if (suiteFile != null) {
      terminal.warn("no setup or teardown runs, as " + trouble);
    }
    return new Suite(
        "", "", null, null, connections, List.of(), Scripts.NONE, Map.of(), List.of(), null);
  }

  private static CommandRefused gone(String why, Set<String> needed) {
    return new CommandRefused(
        why
            + "\nPass --connections FILE, with a file that defines "
            + String.join(" and ", needed));
  }

  private static @Nullable Path path(@Nullable String text) {
    return text == null ? null : Path.of(text);
  }

  /** Notes where a suite was read from. */
  static Origin originOf(@Nullable Path suiteFile, SuiteOptions options) {
    return originOf(suiteFile, options.connectionsFile(), options, null);
  }

  public static Origin originOf(
      @Nullable Path suiteFile,
      @Nullable Path connectionsFile,
      SuiteOptions options,
      @Nullable Long rowsPerSecond) {
    Map<String, String> variables = new TreeMap<>(options.variables());
    variables.keySet().removeIf(Secret::isSuggestedBy);
    return new Origin(
        absolute(suiteFile),
        absolute(connectionsFile),
        options.environment(),
        absolute(options.environmentFile()),
        options.workingDirectory().toAbsolutePath().toString(),
        variables,
        options.now().truncatedTo(ChronoUnit.MILLIS),
        rowsPerSecond);
  }

  private static @Nullable String absolute(@Nullable Path file) {
    return file == null ? null : file.toAbsolutePath().toString();
  }
}
