package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Connection;
import dev.tieout.core.suite.ConnectionPolicy;
import dev.tieout.core.suite.Key;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** A file of connections apart from any suite: {@code --connections}, and the operator's file. */
public record ConnectionsFile(
    @Key(value = "Connections by name.", required = true) Map<String, Connection> connections) {

  /** Reads and checks the file, or throws {@link SuiteRefusedException}. */
  public static ConnectionsFile read(Path file, Map<String, String> processEnvironment) {
    throw new UnsupportedOperationException();
  }

  /** What may be known of each connection without its credentials. */
  public Map<String, ConnectionPolicy> policies() {
    Map<String, ConnectionPolicy> policies = new LinkedHashMap<>();
    connections.forEach((name, connection) -> policies.put(name, connection.policy()));
    return policies;
  }
}
