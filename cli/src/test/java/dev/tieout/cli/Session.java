package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.terminal.Terminal;
import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.RunReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs commands in this process, with a folder and a ledger of their own. */
final class Session {
  /** Two in-memory databases. Table t differs in rows 2, 3 and 4, and table same in none. */
  static final String DATABASES =
      """
      connections:
        a: {duckdb: {database: ":memory:"}}
        b: {duckdb: {database: ":memory:"}}
      setup:
        a:
          - CREATE TABLE t AS FROM (VALUES (1, 10), (2, 20), (3, 30)) v(id, n)
          - CREATE TABLE same AS SELECT range AS id FROM range(5)
        b:
          - CREATE TABLE t AS FROM (VALUES (1, 10), (2, 21), (4, 40)) v(id, n)
          - CREATE TABLE same AS SELECT range AS id FROM range(5)
      defaults: {source: {connection: a}, target: {connection: b}, key_columns: [id]}
      reconciliations:
      """;

  static final String DIFFERS = "  differs: {source: {table: t}, target: {table: t}}\n";
  static final String SAME = "  same: {source: {table: same}, target: {table: same}}\n";
  static final String BROKEN = "  broken: {source: {table: t}, target: {table: nowhere}}\n";

  final Map<String, String> environment = new HashMap<>();
  boolean onTerminal;
  private final Path folder;

  record Outcome(int exitCode, String out, String err) {
    RunReport report() {
      assertThat(out).as(err).isNotEmpty();
      return Json.read(out, RunReport.class);
    }

    Outcome exits(int expected) {
      assertThat(exitCode).as(out + err).isEqualTo(expected);
      assertThat(out + err).doesNotContain("\tat ", "internal error");
      return this;
    }
  }

  Session(Path folder) {
    this.folder = folder;
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  String write(String name, String content) {
    try {
      return Files.writeString(folder.resolve(name), content).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Outcome run(String suite, String... flags) {
    List<String> arguments = new ArrayList<>(List.of("run", write("suite.yaml", suite)));
    arguments.addAll(List.of(flags));
    return withLedger(arguments.toArray(String[]::new));
  }

  Outcome withLedger(String... command) {
    List<String> arguments = new ArrayList<>(List.of(command));
    arguments.addAll(List.of("--ledger", path("ledger")));
    return tieout(arguments.toArray(String[]::new));
  }

  /** In a process of its own, whose streams both go to the file {@code output}. */
  Process start(String... command) throws IOException {
    ProcessBuilder tieout =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    tieout.command().addAll(List.of(command));
    tieout.command().addAll(List.of("--ledger", path("ledger")));
    return tieout
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("output").toFile())
        .start();
  }

  Outcome tieout(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(out, new PrintWriter(err), onTerminal, false, environment, "tieout");
    return new Outcome(Main.execute(arguments, terminal), out.toString(), err.toString());
  }
}
