package dev.tieout.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The bundled example: a shop, and a warehouse that holds a faulty copy of it. */
final class DemoData {
  static final String SUITE_FILE = "suite.yaml";

  /** The DuckDB SQL that fills each connection. */
  static final Map<String, String> SCRIPTS =
      Map.of(
          "shop",
          resource("tables.sql"),
          "warehouse",
          resource("tables.sql") + resource("faults.sql"));

  private DemoData() {}

  /** The suite without connections or setup, as the API takes it. */
  static String suite() {
    return resource(SUITE_FILE);
  }

  /** By name, the files of a suite that runs on its own. */
  static Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    files.put(SUITE_FILE, suite() + resource("connections.yaml"));
    SCRIPTS.forEach((connection, sql) -> files.put(connection + ".sql", sql));
    return files;
  }

  private static String resource(String name) {
    return Uncheck.get(() -> IOUtils.toString(DemoData.class.getResource(name), UTF_8));
  }
}
