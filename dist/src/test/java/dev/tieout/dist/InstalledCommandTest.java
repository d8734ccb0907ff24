package dev.tieout.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledCommandTest {
  @TempDir Path folder;

  @Test
  void theClassArchiveFitsTheCommand() throws Exception {
    Outcome demo = run("-Xshare:on", "demo");

    assertThat(demo.exitCode()).as(demo.err()).isZero();
  }

  @Test
  void aSpoiltClassArchiveGoesUnnoticed() throws Exception {
    Files.writeString(folder.resolve("spoilt.jsa"), "not an archive");

    assertThat(run("-XX:SharedArchiveFile=spoilt.jsa", "--version"))
        .isEqualTo(run("", "--version"));
  }

  @Test
  void printsUtf8WhateverTheLocale() throws Exception {
    Files.writeString(
        folder.resolve("suite.yaml"),
        """
        connections: {here: {duckdb: {database: ":memory:"}}}
        reconciliations:
          words:
            source: {connection: here, query: "SELECT 'Grüße' AS word"}
            target: {connection: here, query: "SELECT '東京' AS word"}
            key_columns: [word]
        """);

    assertThat(run("", "run", "suite.yaml").out()).contains("Grüße", "東京");
  }

  private Outcome run(String javaOptions, Object... arguments) throws Exception {
    ProcessBuilder command = Installed.tieout(folder, arguments);
    command.environment().put("LC_ALL", "C");
    command.environment().put("TIEOUT_JAVA_OPTS", javaOptions);
    return Outcome.of(command);
  }
}
