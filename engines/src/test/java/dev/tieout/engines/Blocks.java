package dev.tieout.engines;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.suite.Suite;
import dev.tieout.core.suite.reading.SuiteOptions;
import dev.tieout.core.suite.reading.SuiteReader;
import dev.tieout.engines.spi.Dialect;
import dev.tieout.engines.spi.Endpoint;
import dev.tieout.engines.spi.EngineProvider;
import dev.tieout.engines.spi.Engines;
import java.nio.file.Path;
import java.time.Instant;

/** Connections as users write them. */
final class Blocks {
  private Blocks() {}

  /** From an engine block on one line, such as {@code duckdb: {}}. */
  static Connection connection(String block) {
    return suite(block).connections().get("it");
  }

  static Suite suite(String block) {
    String yaml =
        "connections: {it: {"
            + block
            + "}}\n"
            + "reconciliations: {r: {source: {connection: it, table: a}, target: {connection: it, table: b}}}";
    return SuiteReader.read(
        yaml, Path.of("suite.yaml"), SuiteOptions.sealed(Path.of(""), Instant.now()));
  }

  /** Where the block leads. Nothing is connected to. */
  static Endpoint endpoint(String block) {
    return Engines.open(connection(block).database(), EngineProvider.Purpose.READING);
  }

  /** The dialect that a JDBC URL of this scheme gets. */
  static Dialect dialect(String scheme) {
    return endpoint("jdbc: {url: 'jdbc:" + scheme + "://h'}").dialect();
  }
}
