package dev.tieout.cli.compare;

import dev.tieout.cli.suite.ConnectionFlags;
import dev.tieout.cli.terminal.CommandRefused;
import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.verdict.RunReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that help to find the connections of an earlier run. */
public final class FirstConnectionFlags {
  @Option(
      names = "--connections",
      paramLabel = "FILE",
      description = "A file of connections. Default: those that the first run used.")
  @Nullable Path file;

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "A secret variable of the first run, which was not recorded.")
  List<String> variables = new ArrayList<>();

  public FirstConnections of(RunReport first, Terminal terminal) {
    return new FirstConnections(first, file, ConnectionFlags.parseVariables(variables), terminal);
  }

  void refuseWithServer() {
    if (file != null || !variables.isEmpty()) {
      throw new CommandRefused(
          "--connections and --var cannot go with --server: the services have their own");
    }
  }

  /** The words that make another command read the same file. */
  public List<String> words() {
    return file == null ? List.of() : List.of("--connections", file.toString());
  }
}
