package dev.tieout.cli.demo;

import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.suite.reading.ConnectionsFile;
import dev.tieout.engines.ConnectionPools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** The bundled example as DuckDB files, which several processes can read. */
record ServedExample(Path folder) {
  private static final Duration SCRIPT_TIMEOUT = Duration.ofMinutes(1);
  private static final String CONNECTION =
      """
        %1$s:
          duckdb: {database: %1$s.duckdb}
          allow_sql: true
          allow_values: true
      """;

  Path suite() {
    return folder.resolve(DemoData.SUITE_FILE);
  }

  /** Writes the databases afresh, and returns the file of connections to them. */
  Path write() throws IOException {
    Files.createDirectories(folder);
    Files.writeString(suite(), DemoData.suite());
    StringBuilder connections = new StringBuilder("connections:\n");
    for (String name : DemoData.SCRIPTS.keySet()) {
      Files.deleteIfExists(folder.resolve(name + ".duckdb"));
      Files.deleteIfExists(folder.resolve(name + ".duckdb.wal"));
      connections.append(CONNECTION.formatted(name));
    }
    Path file = Files.writeString(folder.resolve("connections.yaml"), connections);
    try (ConnectionPools pools =
        ConnectionPools.forCommandLine(
            ConnectionsFile.read(file, Map.of()).connections(), reason -> {})) {
      DemoData.SCRIPTS.forEach((name, script) -> fill(pools, name, script));
    }
    return file;
  }

  private static void fill(ConnectionPools pools, String connection, String script) {
    pools.allowWrites(connection);
    pools.runScript(
        connection,
        script,
        SCRIPT_TIMEOUT,
        new Cancellation(),
        failure -> {
          throw failure;
        });
  }
}
