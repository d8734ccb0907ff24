package dev.tieout.cli;

import static dev.tieout.cli.RepairScene.PLAIN;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.RepairedDatabase.Brand;
import dev.tieout.testservers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Repairs that are refused, or that fail, and leave the target as it was. */
class RepairRefusalTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      key_columns: []                                                      | it has no key
      reporting: {level: count_only}                                       | count_only
      max_differences: 1                                                   | partial
      mode: aggregate, aggregate: {measures: [{column: x, function: sum}]} | mode aggregate names no rows
      target: {query: SELECT * FROM t}                                     | its target is a query
      target: {table: v}                                                   | its target is a view
      target: {table: renamed}                                             | x pairs with y only by position
      target: {table: twice}                                               | not unique in the target
      source: {table: twice}                                               | not unique in the source
      target: {table: tenants, where: tenant = 1, exclude_columns: [tenant]} | only outside its where
      """)
  void whatCannotBeRepairedIsRefusedWithItsReason(String settings, String reason) {
    String tables =
        PLAIN
            + "; CREATE VIEW v AS SELECT * FROM t; CREATE TABLE renamed AS SELECT id, 0 AS y FROM t;"
            + " CREATE TABLE twice AS SELECT * FROM t UNION ALL SELECT 1, 1; CREATE TABLE tenants AS SELECT id, 0 AS x, 2 AS tenant FROM t";
    RepairScene scene =
        RepairScene.damaged(folder, Brand.DUCKDB, tables, "UPDATE t SET x = 0")
            .mismatched("t: {" + settings + "}");

    assertThat(scene.stopped(3, "--apply")).contains(reason);
    assertThat(scene.stopped(3)).contains(reason);
  }

  @Test
  void aDatabaseInMemoryIsNeitherOfferedNorRepaired() {
    Session session = new Session(folder);

    assertThat(session.run(Session.DATABASES + Session.DIFFERS).exits(1).out())
        .doesNotContain("tieout repair");
    assertThat(session.withLedger("repair", "latest").exits(3).err()).contains("was in memory");
  }

  @Test
  void listedColumnsMayPairByPosition() {
    RepairScene scene =
        RepairScene.damaged(
                folder, Brand.SQLITE, PLAIN, "UPDATE t SET x = 0; ALTER TABLE t RENAME x TO y")
            .mismatched("t: {source: {columns: [id, x]}, target: {columns: [id, y]}}");

    scene.apply(0);
    scene.passes();
  }

  @Test
  void oneObstacleRefusesAllAndTheMessageSaysHowToGoOn() {
    RepairScene scene = RepairScene.damaged(folder, Brand.SQLITE, PLAIN, "UPDATE t SET x = 0");
    scene
        .session()
        .run(
            RepairedDatabase.suite(
                scene.source(), scene.target(), "t: {}, broken: {target: {table: nowhere}}"))
        .exits(2);

    assertThat(scene.stopped(3, "--apply"))
        .contains("broken cannot be repaired", "add --exclude broken");
    assertThat(scene.stopped(3, "--apply", "--exclude", "broken", "--max-rows", "2"))
        .contains("3 rows differ");
    scene.apply(0, "--exclude", "broken", "--max-rows", "3");
  }

  @Test
  void aConnectionThatNowLeadsElsewhereIsRefused() {
    RepairScene scene =
        RepairScene.damaged(folder, Brand.POSTGRES, PLAIN, "UPDATE t SET x = 0").mismatched();
    scene
        .session()
        .write("suite.yaml", RepairedDatabase.suite(scene.target(), scene.source(), "t: {}"));

    assertThat(scene.stopped(3, "--apply")).contains("now leads to");
    assertThat(scene.source().rows("SELECT sum(x) FROM t")).containsExactly("6");
  }

  @Test
  void aTableThatCannotRollBackTakesOnlyTheScript() throws Exception {
    RepairScene scene =
        RepairScene.damaged(
                folder, Brand.MARIADB, PLAIN, "UPDATE t SET x = 0; ALTER TABLE t ENGINE = MyISAM")
            .mismatched();

    assertThat(scene.stopped(3, "--apply")).contains("cannot roll back");
    scene.target().runScript(scene.repair().exits(0).out());
    scene.passes();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      POSTGRES | text          | varchar(3)   | secret
      MARIADB  | text          | varchar(3)   | secret
      POSTGRES | text          | varchar(1)   | 'a   '
      MARIADB  | text          | text CHARSET latin1 | 😀
      MARIADB  | text          | enum('a')    | secret
      POSTGRES | bigint        | smallint     | 987654
      MARIADB  | int           | int unsigned | -987654
      MARIADB  | numeric(12,6) | decimal(9,2) | 1.987654
      DUCKDB   | numeric(12,6) | decimal(9,2) | 1.987654
      MARIADB  | timestamp     | datetime     | 2024-01-01 00:00:00.987654
      MARIADB  | float8        | double       | NaN
      SQLITE   | numeric       | numeric      | 987654.12345678901234567890
      """)
  void aValueThatTheTargetCannotKeepRollsAllBackAndIsNotShown(
      Brand brand, String wide, String narrow, String value) {
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.POSTGRES,
                "CREATE TABLE t (id int PRIMARY KEY, x int, v %s); INSERT INTO t VALUES (1, 1, NULL), (2, 2, '%s'), (3, 3, NULL)"
                    .formatted(wide, value),
                brand,
                "CREATE TABLE t (id int PRIMARY KEY, x int, v %s)".formatted(narrow))
            .mismatched();

    assertThat(scene.stopped(2, "--apply"))
        .contains("row id = 2", "Nothing was changed")
        .containsPattern("\\bv\\b")
        .doesNotContain("secret", "987654");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      NEW.x = least(NEW.x, 2); RETURN NEW | row id = 3: the target did not keep the source's value in column x
      NEW.id = NEW.id + 10; RETURN NEW    | row id = 1: the target did not keep the row
      RETURN NULL                         | row id = 1: the row is as expected, but the target did not update it
      """)
  void aTriggerThatGetsInTheWayRollsAllBack(String body, String message) {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.POSTGRES,
                PLAIN,
                "UPDATE t SET x = 0; CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN %s; END'; CREATE TRIGGER f BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION f()"
                    .formatted(body))
            .mismatched();

    assertThat(scene.stopped(2, "--apply", "--undo", scene.undoFile())).contains(message);
    assertThat(Path.of(scene.undoFile())).doesNotExist();
  }

  @Test
  void noTargetCommitsUnlessAllAreWritten() {
    RepairScene scene = RepairScene.damaged(folder, Brand.POSTGRES, PLAIN, "UPDATE t SET x = 0");
    RepairedDatabase other =
        RepairedDatabase.of(
            Brand.MARIADB,
            folder,
            "CREATE TABLE t (id int PRIMARY KEY, x int, CONSTRAINT small CHECK (x < 3))");
    scene
        .session()
        .run(
            RepairedDatabase.suite(
                    scene.source(), scene.target(), "t: {}, u: {target: {connection: other}}")
                .replace("connections: {", "connections: {other: " + other.block() + ", "))
        .exits(1);

    assertThat(scene.stopped(3)).contains("a script is for one database");
    assertThat(scene.stopped(2, "--apply")).contains("u, row id = 3");
    other.execute("ALTER TABLE t DROP CONSTRAINT small");
    assertThat(scene.apply(0)).containsExactly(3L, 3L, 0L, 0L);
    scene.passes();
  }

  @Test
  void aUserWhoIsNotShownAllTablesMayNotDelete() {
    RepairScene scene =
        RepairScene.damaged(
            folder, Brand.MARIADB, PLAIN, "INSERT INTO t VALUES (4, 4); UPDATE t SET x = 0");
    TestDatabase server = requireNonNull(scene.target().server());
    scene
        .target()
        .execute(
            "CREATE USER %1$s IDENTIFIED BY 'p'; GRANT ALL ON t TO %1$s".formatted(server.name()));
    RepairedDatabase limited =
        new RepairedDatabase(
            Brand.MARIADB,
            TestDatabase.mariaDb(server.host(), server.port(), server.name(), server.name(), "p"),
            scene.target().file());
    scene.session().run(RepairedDatabase.suite(scene.source(), limited, "t: {}")).exits(1);

    assertThat(scene.stopped(3, "--apply", "--delete")).contains("where --delete would cascade");
    assertThat(scene.apply(1)).containsExactly(0L, 3L, 0L, 1L);
  }

  @Test
  void sqliteRemovesNoOtherRowToMakeRoom() {
    for (String rows : List.of("(2, 'a')", "(1, 'z'), (2, 'a')")) {
      RepairScene scene =
          RepairScene.damaged(
                  folder,
                  Brand.SQLITE,
                  "CREATE TABLE t (id int PRIMARY KEY, s text UNIQUE ON CONFLICT REPLACE); INSERT INTO t VALUES (1, 'a')",
                  "DELETE FROM t; INSERT INTO t VALUES " + rows)
              .mismatched();

      assertThat(scene.stopped(2, "--apply")).contains("UNIQUE constraint failed: t.s");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    POSTGRES | CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'; CREATE TRIGGER f BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION f()
    MARIADB  | CREATE TRIGGER f BEFORE UPDATE ON t FOR EACH ROW SET NEW.x = 0
    SQLITE   | CREATE TRIGGER f AFTER UPDATE ON t BEGIN SELECT 1; END
    DUCKDB   | ALTER TABLE t ADD note int DEFAULT 5
    """)
  void anUndoThatCannotBeForetoldNeedsApply(Brand brand, String change) {
    RepairScene scene =
        RepairScene.damaged(folder, brand, PLAIN, "DELETE FROM t; " + change)
            .mismatched("t: {target: {exclude_columns: [note]}}");

    assertThat(scene.stopped(3, "--undo", scene.undoFile())).contains("use --undo with --apply");
    scene.apply(0, "--undo", scene.undoFile());
  }

  @Test
  void aRowOfAnHeirIsNotDeletedThroughItsParent() {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.POSTGRES,
                PLAIN,
                "CREATE TABLE heir (more int) INHERITS (t); INSERT INTO heir VALUES (9, 9, 9)")
            .mismatched();

    assertThat(scene.stopped(3, "--apply", "--delete")).contains("inherit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"007 | int", "A | enum('a')"})
  void noScriptIsPrintedWithAValueThatTheTargetWouldRespell(String value, String type) {
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.MARIADB,
                "CREATE TABLE t (id int, v text); INSERT INTO t VALUES (1, '" + value + "')",
                Brand.MARIADB,
                "CREATE TABLE t (id int, v " + type + ")")
            .mismatched();

    assertThat(scene.stopped(2)).contains("would not keep the source's value in column v");
  }
}
