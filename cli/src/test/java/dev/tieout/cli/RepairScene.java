package dev.tieout.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.RepairedDatabase.Brand;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.RepairEntry;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Two databases, a run that found them to differ, and its repair. */
record RepairScene(Session session, RepairedDatabase source, RepairedDatabase target) {
  static final String PLAIN =
      "CREATE TABLE t (id int PRIMARY KEY, x int); INSERT INTO t VALUES (1, 1), (2, 2), (3, 3)";

  static RepairScene of(Path folder, Brand from, String source, Brand to, String target) {
    return new RepairScene(
        new Session(folder),
        RepairedDatabase.of(from, folder, source),
        RepairedDatabase.of(to, folder, target));
  }

  /** The target starts as the source, and is then damaged. */
  static RepairScene damaged(Path folder, Brand brand, String tables, String damage) {
    return of(folder, brand, tables, brand, tables + "; " + damage);
  }

  RepairScene mismatched() {
    return mismatched("t: {}");
  }

  RepairScene mismatched(String reconciliations) {
    session.run(RepairedDatabase.suite(source, target, reconciliations)).exits(1);
    return this;
  }

  /** Reconciliations of these tables by their names. */
  static String tables(String... names) {
    return Stream.of(names)
        .map("%1$s: {source: {table: %1$s}, target: {table: %1$s}}"::formatted)
        .collect(joining(", "));
  }

  Session.Outcome repair(String... flags) {
    return session.withLedger(
        Stream.concat(Stream.of("repair", "latest"), Stream.of(flags)).toArray(String[]::new));
  }

  /** What was inserted, updated, deleted and skipped. */
  List<Long> apply(int exitCode, String... flags) {
    String json =
        repair(
                Stream.concat(Stream.of("--apply", "-o", "json"), Stream.of(flags))
                    .toArray(String[]::new))
            .exits(exitCode)
            .out();
    RepairEntry.Counts counts = Json.read(json, RepairEntry.Counts.class);
    return List.of(counts.inserted(), counts.updated(), counts.deleted(), counts.skipped());
  }

  /** The message of a repair that must leave table t and the ledger as they are. */
  String stopped(int exitCode, String... flags) {
    List<String> before = rows();
    String message = repair(flags).exits(exitCode).err();
    assertThat(rows()).isEqualTo(before);
    assertThat(repairsOnRecord()).isEmpty();
    return message;
  }

  void passes() {
    assertThat(
            session
                .withLedger("run", session.path("suite.yaml"), "-o", "json")
                .exits(0)
                .report()
                .status())
        .isEqualTo(Status.PASSED);
  }

  List<String> rows() {
    return target.rows("SELECT * FROM t");
  }

  List<RepairEntry.Line> repairsOnRecord() {
    return Json.read(session.withLedger("history", "-o", "json").exits(0).out(), EntryPage.class)
        .repairs();
  }

  void undo() throws IOException, InterruptedException {
    target.runScript(Files.readString(Path.of(undoFile())));
  }

  String undoFile() {
    return session.path("undo.sql");
  }
}
