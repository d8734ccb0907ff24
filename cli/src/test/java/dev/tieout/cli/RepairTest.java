package dev.tieout.cli;

import static dev.tieout.cli.RepairScene.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.RepairedDatabase.Brand;
import dev.tieout.core.json.Json;
import dev.tieout.core.standing.Outcome;
import dev.tieout.report.nights.SignOff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a repair writes, and what it leaves alone. */
class RepairTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void rowsThatOnlyTheTargetHasStayUnlessDeletesAreAskedFor(Brand brand) {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                brand,
                PLAIN,
                "DELETE FROM t WHERE id = 1; UPDATE t SET x = NULL WHERE id = 2; INSERT INTO t VALUES (4, 4)")
            .mismatched();

    assertThat(scene.apply(1)).containsExactly(1L, 1L, 0L, 1L);
    assertThat(scene.rows()).containsExactly("1|1", "2|2", "3|3", "4|4");
    assertThat(scene.apply(0, "--delete")).containsExactly(0L, 0L, 1L, 0L);
    assertThat(scene.apply(0, "--delete")).containsOnly(0L);
    assertThat(scene.repairsOnRecord()).hasSize(2);
    scene.passes();
  }

  @ParameterizedTest
  @EnumSource
  void generatedColumnsAndThoseLeftOutAreNotWrittenAndAnUndoBringsThemBack(Brand brand)
      throws Exception {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, x int, twice int GENERATED ALWAYS AS (x * 2)"
            + (brand == Brand.POSTGRES ? " STORED" : "");
    RepairScene scene =
        RepairScene.of(
                folder,
                brand,
                table + "); INSERT INTO t (id, x) VALUES (1, 5), (2, 6)",
                brand,
                table
                    + ", note varchar(9) DEFAULT 'new'); INSERT INTO t (id, x, note) VALUES (1, 4, 'kept'), (3, 1, 'gone')")
            .mismatched("t: {target: {exclude_columns: [note]}}");

    scene.apply(0, "--delete", "--undo", scene.undoFile());
    assertThat(scene.rows()).containsExactly("1|5|10|kept", "2|6|12|new");
    scene.undo();
    assertThat(scene.rows()).containsExactly("1|4|8|kept", "3|1|2|gone");
  }

  @ParameterizedTest
  @EnumSource
  void aScriptSkipsEachRowThatChangedAfterItWasPrinted(Brand brand) throws Exception {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, x int, s varchar(9)); INSERT INTO t VALUES (1, 1, 'a'), (2, 2, 'a'), (3, 3, 'a'), (4, 4, 'a')";
    RepairScene scene =
        RepairScene.damaged(
                folder,
                brand,
                table,
                "UPDATE t SET x = 0; DELETE FROM t WHERE id = 4; INSERT INTO t VALUES (5, 5, 'a')")
            .mismatched();
    String script = scene.repair("--delete").exits(0).out();

    scene
        .target()
        .execute(
            "UPDATE t SET x = 9 WHERE id IN (2, 5); UPDATE t SET s = 'A' WHERE id = 3; INSERT INTO t VALUES (4, 9, 'b')");
    scene.target().runScript(script);

    assertThat(scene.rows()).containsExactly("1|1|a", "2|9|a", "3|0|A", "4|9|b", "5|9|a");
    assertThat(scene.repairsOnRecord()).isEmpty();
  }

  @Test
  void mariaDbKeepsAZeroInACounterAndTheTimeOfTheLastUpdate() {
    String table =
        "CREATE TABLE t (id int AUTO_INCREMENT PRIMARY KEY, x int, seen datetime ON UPDATE CURRENT_TIMESTAMP); INSERT INTO t VALUES (0, 1, NULL), (5, 2, '2020-01-01')";
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.MARIADB,
                table,
                "DELETE FROM t WHERE id = 0; UPDATE t SET x = 3, seen = seen")
            .mismatched();

    scene.apply(0);
    scene.passes();
  }

  @Test
  void anIdentityIsKeptAndAGeneratorThatItOvertakesIsNamed() {
    String table = "CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY)";
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.POSTGRES,
                table + "; INSERT INTO t OVERRIDING SYSTEM VALUE VALUES (9)",
                Brand.POSTGRES,
                table)
            .mismatched();

    assertThat(scene.repair("--apply").exits(0).err())
        .contains("the generator of t.id would next give 1, and the table has 9");
    scene.passes();
  }

  @Test
  void acceptedToleratedAndCaughtUpValuesAreLeftAlone() {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, x int, y int, z int); INSERT INTO t SELECT n, 0, 0, 0 FROM generate_series(1, 5) n";
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.POSTGRES,
                table,
                "UPDATE t SET z = 1; UPDATE t SET x = 7 WHERE id < 4; UPDATE t SET y = 7 WHERE id = 2; DELETE FROM t WHERE id = 5")
            .mismatched(
                "t: {comparison: {columns: [{column: z, tolerance: {absolute: 1}}]}, accept: [{key: {id: 1}, columns: [x], reason: known}, {key: {id: 2}, columns: [x], reason: known}, {key: {id: 5}, reason: known}]}");
    scene.target().execute("UPDATE t SET x = 0 WHERE id = 3");

    assertThat(scene.apply(0)).containsExactly(0L, 1L, 0L, 0L);
    assertThat(scene.rows()).containsExactly("1|7|0|1", "2|7|0|1", "3|0|0|1", "4|0|0|1");
  }

  @Test
  void valuesAreConvertedAsTheRulesCompareThem() {
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.MARIADB,
                "CREATE TABLE t (id int PRIMARY KEY, yes char(1), n decimal(9,3), d date, at datetime(6), cut datetime(6), zero date, u binary(16), pad char(4));"
                    + " INSERT INTO t VALUES (1, 'Y', 1.235, '2024-02-29', '2024-07-01 12:00:00', '2024-01-01 23:59:59.9', '0000-00-00', x'000102030405060708090a0b0c0d0e0f', 'a')",
                Brand.POSTGRES,
                "CREATE TABLE t (id int PRIMARY KEY, yes boolean, n numeric(9,2), d text, at timestamp, cut timestamp(0), zero date, u varchar(32), pad text)")
            .mismatched(
                "t: {comparison: {zero_date_as_null: true, columns: [{column: n, numeric_scale: 2}, {column: cut, timestamp_precision: second}, {column: at, source_time_zone: Europe/Berlin, target_time_zone: '-03:30'}]}}");

    scene.apply(0);
    assertThat(scene.rows())
        .containsExactly(
            "1|t|1.24|2024-02-29|2024-07-01 06:30:00|2024-01-01 23:59:59|null|000102030405060708090a0b0c0d0e0f|a");
    scene.passes();
  }

  @Test
  void aRowThatAFilterHidesIsUpdatedAndOneThatStaysHiddenIsStillADifference() {
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.POSTGRES,
                PLAIN + "; UPDATE t SET x = -1 WHERE id = 1",
                Brand.MARIADB,
                PLAIN
                    + "; UPDATE t SET x = -2 WHERE id = 2; ALTER TABLE t ADD gone int DEFAULT 0; UPDATE t SET gone = 1 WHERE id = 3")
            .mismatched(
                "t: {source: {where: x > 0}, target: {where: x > 0 AND gone = 0, exclude_columns: [gone]}}");

    assertThat(scene.apply(1, "--delete")).containsExactly(0L, 2L, 0L, 1L);
    assertThat(scene.rows()).containsExactly("1|-1|0", "2|2|0", "3|3|1");
  }

  @Test
  void twoChecksOfOneTableMendItOnce() {
    RepairScene scene =
        RepairScene.damaged(folder, Brand.POSTGRES, PLAIN, "DELETE FROM t WHERE id = 1")
            .mismatched("counted: {mode: row_count}, hashed: {}");

    assertThat(scene.apply(0)).containsExactly(1L, 0L, 0L, 0L);
    scene.passes();
  }

  @Test
  void aFileAQueryAndAListAreSources() {
    RepairScene scene =
        RepairScene.of(
            folder,
            Brand.DUCKDB,
            PLAIN,
            Brand.POSTGRES,
            "CREATE TABLE t (id int PRIMARY KEY, x int)");
    scene.session().write("rows.csv", "x;id\n1;1\n2;2\n3;3\n");
    for (String source :
        List.of(
            "{connection: file}",
            "{connection: source, query: SELECT * FROM t}",
            "[{connection: source, table: t, where: id < 3}, {connection: source, query: 'SELECT 4 AS id, 4 AS x'}]")) {
      scene.target().execute("TRUNCATE t; INSERT INTO t VALUES (2, 0), (9, 9)");
      scene
          .session()
          .run(
              "connections: {file: {file: {path: rows.csv}}, source: %s, target: %s}\nreconciliations: {t: {source: %s, target: {connection: target, table: t}, key_columns: [id]}}"
                  .formatted(scene.source().block(), scene.target().block(), source))
          .exits(1);

      assertThat(scene.apply(0, "--delete")).containsExactly(2L, 1L, 1L, 0L);
      scene.passes();
    }
  }

  @Test
  void aRepairIsOnRecordWithTheDigestOfItsScript() throws IOException {
    RepairScene scene =
        RepairScene.damaged(folder, Brand.SQLITE, PLAIN, "UPDATE t SET x = 0").mismatched();
    Session session = scene.session();
    String run = session.withLedger("show", "latest", "-o", "json").report().runId();
    assertThat(session.withLedger("show", "latest").out()).contains("tieout repair " + run);
    String script = scene.repair().exits(0).out();

    scene.apply(0);

    assertThat(scene.repairsOnRecord())
        .singleElement()
        .satisfies(
            repair -> {
              assertThat(repair.runId()).isEqualTo(run);
              assertThat(repair.submittedBy()).isEqualTo(System.getProperty("user.name"));
              assertThat(repair.statements()).isEqualTo(DigestUtils.sha256Hex(script));
            });
    assertThat(session.withLedger("ledger", "verify").exits(0).out()).contains("2 entries");
    assertThat(session.withLedger("history", "--table", "t").out())
        .contains("repaired", "3 updated");
    assertThat(session.withLedger("history", "--table", "other").out()).contains("No entry");
    assertThat(session.withLedger("ledger", "report", "--suite", "suite").exits(0).out())
        .contains("Repairs", "3 updated", DigestUtils.sha256Hex(script));
    assertThat(
            Json.read(
                    session.withLedger("ledger", "report", "--suite", "suite", "-o", "json").out(),
                    SignOff.class)
                .tables()
                .get(0)
                .standing())
        .isEqualTo(Outcome.MISMATCHED);
    session.withLedger("ledger", "export", "--to", session.path("audit.csv")).exits(0);
    assertThat(folder.resolve("audit.csv")).content().contains("repair,repaired,UPDATED,3");
    session.withLedger("ledger", "export", "--to", session.path("delta")).exits(0);
    assertThat(session.withLedger("ledger", "export", "--to", session.path("delta")).out())
        .contains("Nothing new");
  }

  @Test
  void anEarlierUndoScriptIsKept() throws IOException {
    RepairScene scene =
        RepairScene.damaged(folder, Brand.SQLITE, PLAIN, "INSERT INTO t VALUES (4, 4)")
            .mismatched();
    scene.apply(0, "--delete", "--undo", scene.undoFile());
    String first = Files.readString(Path.of(scene.undoFile()));

    scene.apply(0, "--delete", "--undo", scene.undoFile());

    assertThat(folder.resolve("undo.sql.1")).hasContent(first);
    assertThat(first).contains("INSERT");
  }

  @Test
  void anAuditLogIsEnoughIfItListsEveryRow() {
    RepairScene scene = RepairScene.damaged(folder, Brand.SQLITE, PLAIN, "UPDATE t SET x = 0");
    Session session = scene.session();
    String log = session.path("audit.json");
    session
        .run(
            RepairedDatabase.suite(
                scene.source(), scene.target(), "cut: {reporting: {sample_limit: 2}}, whole: {}"),
            "--audit-log",
            log)
        .exits(1);

    assertThat(session.tieout("repair", log, "--ledger", session.path("other")).exits(3).err())
        .contains("only some rows of cut");
    session
        .tieout("repair", log, "--ledger", session.path("other"), "--include", "whole", "--apply")
        .exits(0);
    scene.passes();
  }

  @Test
  void theCommandsThatADiffOffersRepairIt() {
    RepairScene scene = RepairScene.damaged(folder, Brand.DUCKDB, PLAIN, "UPDATE t SET x = 0");
    Session session = scene.session();
    String[] diff = {"diff", scene.source().file().toString(), scene.target().file().toString()};

    assertThat(session.withLedger(diff).exits(1).out()).contains("--save", "tieout repair latest");
    assertThat(scene.stopped(3, "--apply")).contains("--connections");
    session.withLedger(ArrayUtils.addAll(diff, "--save", session.path("suite.yaml"))).exits(1);
    scene.apply(0);
    scene.passes();
  }

  @Test
  void anUnknownEngineTakesOnlyTheScript() throws SQLException {
    RepairedDatabase source =
        RepairedDatabase.of(
            Brand.POSTGRES,
            folder,
            "CREATE TABLE t (id int PRIMARY KEY, s text, b bytea, at timestamp(3), ok boolean, f float8); INSERT INTO t SELECT n, 'it''s \\ é😀$&', '\\x00ff', '2024-01-01 10:00:00.5', true, 0.1 FROM generate_series(1, 2) n");
    String url = "jdbc:h2:" + folder.resolve("h2");
    try (Connection h2 = DriverManager.getConnection(url, "sa", "")) {
      h2.createStatement()
          .execute(
              "CREATE TABLE t (id int PRIMARY KEY, s varchar(99), b varbinary(9), at timestamp(3), ok boolean, f double); INSERT INTO t VALUES (2, '\\', X'01', '2020-01-01', false, 2.5), (3, NULL, NULL, NULL, NULL, NULL)");
      Session session = new Session(folder);
      String suite =
          RepairedDatabase.suite(source, source, "t: {}")
              .replaceFirst(
                  "target: .*",
                  Matcher.quoteReplacement("target: {jdbc: {url: '" + url + "', username: sa}}}"));
      session.run(suite).exits(1);

      assertThat(session.withLedger("repair", "latest", "--apply").exits(3).err())
          .contains("--apply is not for h2");
      h2.createStatement()
          .execute(session.withLedger("repair", "latest", "--delete").exits(0).out());
      session.run(suite).exits(0);
    }
  }

  @Test
  void theUndoOfAScriptKeepsANewRowThatSomeoneHasAddedTo() throws Exception {
    RepairScene scene =
        RepairScene.damaged(
                folder, Brand.POSTGRES, PLAIN, "DELETE FROM t; ALTER TABLE t ADD note text")
            .mismatched("t: {target: {exclude_columns: [note]}}");
    scene.target().runScript(scene.repair("--undo", scene.undoFile()).exits(0).out());
    scene.target().execute("UPDATE t SET note = 'mine' WHERE id = 2");

    scene.undo();

    assertThat(scene.rows()).containsExactly("2|2|mine");
  }

  @Test
  void aMariaDbScriptHoldsRowsThatAreLargerThanAStatementMayBe() throws Exception {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, b longblob, s longtext); INSERT INTO t VALUES (1, REPEAT(x'ff', 5000000), REPEAT('xé', 400000))";
    RepairScene scene =
        RepairScene.damaged(
                folder, Brand.MARIADB, table, "UPDATE t SET b = CONCAT(b, x'00'), s = UPPER(s)")
            .mismatched();
    List<String> before = scene.target().rows("SELECT md5(b), md5(s) FROM t");

    scene.target().runScript(scene.repair("--undo", scene.undoFile()).exits(0).out());
    scene.passes();
    scene.undo();
    assertThat(scene.target().rows("SELECT md5(b), md5(s) FROM t")).isEqualTo(before);
  }
}
