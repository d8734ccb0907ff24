package dev.tieout.core.suite.reading;

import dev.tieout.core.suite.Scripts;
import dev.tieout.core.suite.Scripts.Script;
import dev.tieout.core.suite.document.Node;
import dev.tieout.core.suite.document.Problems;
import dev.tieout.core.suite.keys.Key;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The setup and teardown keys, of a suite or of one reconciliation. */
record WrittenScripts(
    @Key("Statements to run first, by connection.") Map<String, List<String>> setup,
    @Key("A file of statements to run first, by connection.") Map<String, Path> setupFile,
    @Key("Statements to run last, by connection.") Map<String, List<String>> teardown,
    @Key("A file of statements to run last, by connection.") Map<String, Path> teardownFile,
    @Key("Run teardown after a failure too.") @Nullable Boolean teardownOnFailure,
    @Key("A failed setup statement only warns.") @Nullable Boolean ignoreSetupErrors) {

  static final List<String> SQL_KEYS = List.of("setup", "setup_file", "teardown", "teardown_file");

  /** {@code outer} gives the two flags where they are not set here. */
  Scripts resolve(Node node, Scripts outer, KnownConnections connections, Problems problems) {
    for (String key : SQL_KEYS) {
      node.get(key).entries().forEach((name, value) -> connections.use(name, value.place()));
    }
    return new Scripts(
        scripts(setupFile, setup, node.get("setup_file"), problems),
        scripts(teardownFile, teardown, node.get("teardown_file"), problems),
        Objects.requireNonNullElse(teardownOnFailure, outer.teardownOnFailure()),
        Objects.requireNonNullElse(ignoreSetupErrors, outer.ignoreSetupErrors()));
  }

  private static List<Script> scripts(
      Map<String, Path> files,
      Map<String, List<String>> statements,
      Node filesNode,
      Problems problems) {
    List<Script> scripts = new ArrayList<>();
    files.forEach(
        (connection, file) -> {
          if (!Files.isRegularFile(file)) {
            problems.error(
                filesNode.get(connection).place(),
                "no such file: "
                    + Problems.quote(filesNode.get(connection).text())
                    + "; paths start from the suite's folder");
          }
          scripts.add(new Script(connection, List.of(), file));
        });
    statements.forEach(
        (connection, list) -> {
          if (!list.isEmpty()) {
            scripts.add(new Script(connection, list, null));
          }
        });
    return List.copyOf(scripts);
  }
}
