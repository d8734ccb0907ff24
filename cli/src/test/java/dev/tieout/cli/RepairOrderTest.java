package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.RepairedDatabase.Brand;
import dev.tieout.testservers.HeavyServers;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Repairs of tables that keys tie together. */
class RepairOrderTest {
  private static final String FAMILY =
      "CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE child (id int PRIMARY KEY, p int, FOREIGN KEY (p) REFERENCES t (id) %s);";

  @TempDir Path folder;

  static Stream<Brand> withCascades() {
    return Stream.of(Brand.POSTGRES, Brand.MARIADB, Brand.SQLITE);
  }

  @ParameterizedTest
  @MethodSource("withCascades")
  void aChildLeavesItsOldParentAfterTheNewOneComes(Brand brand) throws Exception {
    for (String rule : List.of("", "ON DELETE CASCADE")) {
      String rows =
          FAMILY.formatted(rule)
              + "INSERT INTO t VALUES (%1$d); INSERT INTO child VALUES (%1$d, %1$d), (9, %1$d)";
      RepairScene scene =
          RepairScene.of(folder, brand, rows.formatted(1), brand, rows.formatted(2))
              .mismatched(RepairScene.tables("child", "t"));

      assertThat(scene.apply(0, "--delete", "--undo", scene.undoFile()))
          .containsExactly(2L, 1L, 2L, 0L);
      scene.passes();
      scene.undo();
      assertThat(scene.target().rows("SELECT * FROM child")).containsExactly("2|2", "9|2");
    }
  }

  @ParameterizedTest
  @MethodSource("withCascades")
  void rowsOfOneTableWaitForEachOtherAndCyclesPassThroughNull(Brand brand) throws Exception {
    checkCycles(() -> RepairedDatabase.of(brand, folder));
  }

  @Tag(HeavyServers.TAG)
  @Test
  void mySqlLetsADeleteLookForChildrenInItsOwnTable() throws Exception {
    checkCycles(() -> RepairedDatabase.mySql(8, folder));
  }

  private void checkCycles(Supplier<RepairedDatabase> databases) throws Exception {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, boss int, desk int UNIQUE, FOREIGN KEY (boss) REFERENCES t (id) ON DELETE CASCADE);";
    String rows =
        "INSERT INTO t (id) VALUES (@1), (@2), (@3), (@4), (@5), (@6); UPDATE t SET boss = id + 1 WHERE id < @4;"
            + " UPDATE t SET boss = @5 WHERE id IN (@4, @5); UPDATE t SET boss = @2 WHERE id IN (@3, @6);";
    RepairScene scene = new RepairScene(new Session(folder), databases.get(), databases.get());
    scene
        .source()
        .execute(
            table
                + rows.replace("@", "1")
                + "INSERT INTO t VALUES (91, NULL, 1), (92, NULL, 2), (93, NULL, 3)");
    scene
        .target()
        .execute(
            table
                + rows.replace("@", "2")
                + "INSERT INTO t VALUES (91, NULL, 2), (92, NULL, 1), (94, NULL, 3)");
    scene.mismatched();
    List<String> before = scene.rows();
    String script = scene.repair("--delete").exits(0).out();

    assertThat(scene.apply(0, "--delete", "--undo", scene.undoFile()))
        .containsExactly(7L, 2L, 7L, 0L);
    scene.passes();
    scene.undo();
    assertThat(scene.rows()).isEqualTo(before);
    scene.target().runScript(script);
    scene.passes();
  }

  @ParameterizedTest
  @CsvSource({"DEFERRABLE, ''", "'', DEFERRABLE", "'', ''"})
  void aCycleThatAllowsNoNullIsCutWhereAKeyIsDeferred(String first, String second) {
    String tables =
        "CREATE TABLE t (id int PRIMARY KEY, s int NOT NULL); CREATE TABLE s (id int PRIMARY KEY, t int NOT NULL); %s; ALTER TABLE t ADD FOREIGN KEY (s) REFERENCES s "
            + first
            + "; ALTER TABLE s ADD FOREIGN KEY (t) REFERENCES t "
            + second;
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.POSTGRES,
                tables.formatted(
                    "INSERT INTO t VALUES (1, 1), (2, 2), (3, 1); INSERT INTO s VALUES (1, 1), (2, 2)"),
                Brand.POSTGRES,
                tables.formatted(""))
            .mismatched(RepairScene.tables("t", "s"));

    if (first.equals(second)) {
      assertThat(scene.stopped(2, "--apply")).contains("cycle of rows");
    } else {
      scene.apply(0);
      scene.passes();
    }
  }

  @Test
  void anIndexOnAnExpressionIsFollowedToo() {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, s text NOT NULL); CREATE UNIQUE INDEX ON t (lower(s)); INSERT INTO t VALUES ";
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.POSTGRES,
                table + "(1, 'Bob'), (2, 'cy')",
                Brand.POSTGRES,
                table + "(1, 'al'), (2, 'bob')")
            .mismatched();

    scene.apply(0);
    scene.passes();
  }

  @ParameterizedTest
  @MethodSource("withCascades")
  void aDeleteThatWouldCascadeOutsideTheRepairFails(Brand brand) {
    for (String rule : List.of("ON DELETE CASCADE", "ON DELETE SET NULL", "")) {
      RepairScene scene =
          RepairScene.damaged(
                  folder,
                  brand,
                  FAMILY.formatted(rule) + "INSERT INTO t VALUES (1)",
                  "INSERT INTO t VALUES (2); INSERT INTO child VALUES (1, 2)")
              .mismatched();

      assertThat(scene.stopped(2, "--delete", "--apply"))
          .containsIgnoringCase(
              rule.isEmpty()
                  ? "foreign key"
                  : "row id = 2: to delete it would cascade to 1 row of");
      assertThat(scene.target().rows("SELECT * FROM child")).containsExactly("1|2");
    }
  }

  @ParameterizedTest
  @MethodSource("withCascades")
  void neitherAScriptNorAnUndoTakesAChildThatCameLater(Brand brand) throws Exception {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                brand,
                FAMILY.formatted("ON DELETE CASCADE") + "INSERT INTO t VALUES (1)",
                "UPDATE t SET id = 2")
            .mismatched();
    String script = scene.repair("--delete", "--undo", scene.undoFile()).exits(0).out();

    scene.target().execute("INSERT INTO child VALUES (2, 2)");
    scene.target().runScript(script);
    scene.target().execute("INSERT INTO child VALUES (1, 1)");
    scene.undo();

    assertThat(scene.target().rows("SELECT * FROM child")).containsExactly("1|1", "2|2");
  }

  @Test
  void aCascadeIsSeenFromAnotherSchemaAndIntoAPartition() {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, code int) PARTITION BY RANGE (id); CREATE TABLE low PARTITION OF t DEFAULT; ALTER TABLE low ADD UNIQUE (code); INSERT INTO t VALUES (1, 1)";
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.POSTGRES,
                table,
                "UPDATE t SET code = 2; CREATE SCHEMA far; CREATE TABLE far.child (c int REFERENCES low (code) ON UPDATE CASCADE); INSERT INTO far.child VALUES (2), (2)")
            .mismatched();

    assertThat(scene.stopped(2)).contains("to update it would cascade to 2 rows of far.child");
  }

  @Test
  void aKeyThatDiffersOnlyInCaseIsFreedBeforeItIsTaken() {
    String table = "CREATE TABLE t (id varchar(9) PRIMARY KEY); INSERT INTO t VALUES ('abc')";
    RepairScene scene =
        RepairScene.damaged(folder, Brand.MARIADB, table, "UPDATE t SET id = 'ABC'").mismatched();

    assertThat(scene.stopped(2, "--apply")).contains("row id = abc");
    scene.apply(0, "--delete");
    scene.passes();
  }

  @Test
  void duckDbGetsParentsBeforeChildren() {
    RepairScene scene =
        RepairScene.of(
                folder,
                Brand.DUCKDB,
                FAMILY.formatted("") + "INSERT INTO t VALUES (1); INSERT INTO child VALUES (1, 1)",
                Brand.DUCKDB,
                FAMILY.formatted(""))
            .mismatched(RepairScene.tables("child", "t"));

    scene.apply(0);
    scene.passes();
  }

  @Test
  void duckDbLetsAParentGoOnlyOnceItsChildrenAreCommitted() {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.DUCKDB,
                FAMILY.formatted("") + "INSERT INTO t VALUES (1)",
                "INSERT INTO t VALUES (2); INSERT INTO child VALUES (2, 2)")
            .mismatched(RepairScene.tables("child", "t"));

    assertThat(scene.stopped(2, "--apply", "--delete")).contains("foreign key");
    scene.apply(0, "--delete", "--include", "child");
    scene.apply(0, "--delete");
    scene.passes();
  }

  @Test
  void newRowsInACycleAreUndoneThoughTheyGotDefaults() throws Exception {
    String table =
        "CREATE TABLE t (id int PRIMARY KEY, twin int REFERENCES t); INSERT INTO t VALUES (1, 2), (2, 1)";
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.POSTGRES,
                table,
                "DELETE FROM t; ALTER TABLE t ADD made timestamptz DEFAULT now()")
            .mismatched("t: {target: {exclude_columns: [made]}}");

    assertThat(scene.apply(0, "--undo", scene.undoFile())).containsExactly(2L, 0L, 0L, 0L);
    scene.undo();
    assertThat(scene.rows()).isEmpty();
  }
}
