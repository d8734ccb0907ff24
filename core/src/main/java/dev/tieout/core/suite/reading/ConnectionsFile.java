package dev.tieout.core.suite.reading;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.connection.ConnectionPolicy;
import dev.tieout.core.suite.SuiteRefusedException;
import dev.tieout.core.suite.binding.Binder;
import dev.tieout.core.suite.binding.BlockRegistry;
import dev.tieout.core.suite.binding.BlockType;
import dev.tieout.core.suite.document.Budget;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Node.Mapping;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.document.YamlFile;
import dev.tieout.core.suite.keys.Key;
import dev.tieout.core.suite.templates.Substitution;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A file of connections apart from any suite: {@code --connections}, and the operator's file. */
public record ConnectionsFile(
    @Key(value = "Connections by name.", required = true) Map<String, Connection> connections) {
  /** What is looked for in the working directory when no file is named. */
  public static final List<String> USUAL_NAMES = List.of(".connections.yaml", "connections.yaml");

  /** Reads and checks the file, or throws {@link SuiteRefusedException}. */
  public static ConnectionsFile read(Path file, Map<String, String> processEnvironment) {
    Problems problems = new Problems();
    ConnectionsFile read =
        read(
            file,
            new Substitution(
                new Substitution.Sources(processEnvironment, Map.of(), Instant.EPOCH),
                problems,
                new Budget(problems)),
            problems);
    problems.refuseIfAny();
    return read;
  }

  static ConnectionsFile read(Path file, Substitution substitution, Problems problems) {
    Budget budget = new Budget(problems);
    Mapping root = YamlFile.read(file, problems).parse(problems, budget);
    Path folder = TopLevel.folderOf(file);
    Node connections = root.get("connections");
    TopLevel.bindWithout(
        "connections",
        ConnectionsFile.class,
        root.without(Receivers.KEY),
        new Binder(problems, folder));
    return new ConnectionsFile(bind(connections, folder, substitution, problems));
  }

  /** The connections of a {@code connections} key, in this file or in a suite. */
  static Map<String, Connection> bind(
      Node node, Path folder, Substitution substitution, Problems problems) {
    Map<String, Connection> connections = new LinkedHashMap<>();
    problems
        .mapping(node)
        .entries()
        .forEach(
            (name, written) -> {
              Node applied =
                  filledIn(written, substitution.within(problems.aboutConnection(name), null));
              refusePastedUrls(applied, problems);
              connections.put(
                  name,
                  new Binder(problems, folder)
                      .bind(Connection.class, located(applied, folder, problems)));
            });
    return Collections.unmodifiableMap(connections);
  }

  private static Node filledIn(Node connection, Substitution substitution) {
    for (BlockType type : BlockRegistry.installed().values()) {
      String key = type.templatedKey().orElse("");
      if (connection instanceof Mapping whole
          && whole.get(type.name()) instanceof Mapping block
          && block.get(key).present()) {
        Mapping rest =
            (Mapping) substitution.applyEnvironment(whole.with(type.name(), block.without(key)));
        return rest.with(
            type.name(),
            ((Mapping) rest.get(type.name()))
                .with(key, substitution.applyButTimes(block.get(key))));
      }
    }
    return substitution.applyEnvironment(connection);
  }

  /** What may be known of each connection without its credentials. */
  public Map<String, ConnectionPolicy> policies() {
    Map<String, ConnectionPolicy> policies = new LinkedHashMap<>();
    connections.forEach((name, connection) -> policies.put(name, connection.policy()));
    return policies;
  }

  /** Hosts and databases are named in reports and the ledger, and a URL may hold a password. */
  private static void refusePastedUrls(Node connection, Problems problems) {
    for (Node block : connection.entries().values()) {
      Node host = block.get("host");
      for (Node value : List.of(host, block.get("database"))) {
        if (value.contains("://") || (value.equals(host) && value.contains("@"))) {
          problems.error(value.place(), "must be a name alone; a URL belongs in a jdbc block");
        }
      }
    }
  }

  private static Node located(Node connection, Path folder, Problems problems) {
    Node located = connection;
    for (BlockType type : BlockRegistry.installed().values()) {
      if (connection.get(type.name()) instanceof Mapping block) {
        located =
            problems.mapping(located).with(type.name(), type.located(block, folder, problems));
      }
    }
    return located;
  }
}
