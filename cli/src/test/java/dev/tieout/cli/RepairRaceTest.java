package dev.tieout.cli;

import static dev.tieout.cli.RepairScene.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.RepairedDatabase.Brand;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Repairs that meet other writers, and that are killed. */
@Timeout(120)
class RepairRaceTest {
  @TempDir Path folder;

  static Stream<Brand> servers() {
    return Stream.of(Brand.POSTGRES, Brand.MARIADB);
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aWriterThatIsAheadLosesNothing(Brand brand) throws Exception {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                brand,
                PLAIN,
                "UPDATE t SET x = 0; DELETE FROM t WHERE id = 3; INSERT INTO t VALUES (4, 4)")
            .mismatched();

    List<Long> counts =
        whileBlocked(
            scene,
            List.of(
                "UPDATE t SET x = 99 WHERE id = 2",
                "UPDATE t SET x = 99 WHERE id = 4",
                "INSERT INTO t VALUES (3, 99)"),
            () -> scene.apply(1, "--delete", "--undo", scene.undoFile()));

    assertThat(counts).containsExactly(0L, 1L, 0L, 3L);
    assertThat(scene.rows()).containsExactly("1|1", "2|99", "3|99", "4|99");
    scene.undo();
    assertThat(scene.rows()).containsExactly("1|0", "2|99", "3|99", "4|99");
  }

  @ParameterizedTest
  @MethodSource("servers")
  void anInsertThatIsNotYetCommittedWins(Brand brand) throws Exception {
    RepairScene scene = RepairScene.damaged(folder, brand, PLAIN, "DELETE FROM t").mismatched();

    assertThat(whileBlocked(scene, List.of("INSERT INTO t VALUES (2, 99)"), () -> scene.apply(1)))
        .containsExactly(2L, 0L, 0L, 1L);
    assertThat(scene.rows()).containsExactly("1|1", "2|99", "3|3");
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aChildThatIsNotYetCommittedIsNotDeleted(Brand brand) throws Exception {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                brand,
                PLAIN,
                "INSERT INTO t VALUES (4, 4); CREATE TABLE child (p int, FOREIGN KEY (p) REFERENCES t (id) ON DELETE CASCADE)")
            .mismatched();

    assertThat(
            whileBlocked(
                scene,
                List.of("INSERT INTO child VALUES (4)"),
                () -> scene.stopped(2, "--apply", "--delete")))
        .contains("cascade");
    assertThat(scene.target().rows("SELECT * FROM child")).containsExactly("4");
  }

  @ParameterizedTest
  @CsvSource({"POSTGRES, true", "POSTGRES, false", "MARIADB, true", "MARIADB, false"})
  void aRepairThatIsStoppedHalfWayChangesNothingAndClaimsNothing(Brand brand, boolean killed)
      throws Exception {
    RepairScene scene =
        RepairScene.damaged(folder, brand, PLAIN, "UPDATE t SET x = 0").mismatched();
    try (Connection writer = holding(scene, List.of("SELECT 1 FROM t WHERE id = 3 FOR UPDATE"))) {
      Process tieout = scene.session().start("repair", "latest", "--apply");
      try {
        awaitBlocked(scene.target(), tieout::isAlive);
        if (killed) {
          tieout.destroyForcibly();
        } else {
          tieout.destroy();
        }
        assertThat(tieout.waitFor()).isEqualTo(killed ? 137 : 2);
      } finally {
        tieout.destroyForcibly();
      }
      writer.commit();
    }

    assertThat(scene.rows()).containsExactly("1|0", "2|0", "3|0");
    assertThat(scene.repairsOnRecord()).isEmpty();
    assertThat(scene.apply(0)).containsExactly(0L, 3L, 0L, 0L);
  }

  /** The writer commits once the repair has read the rows, and waits for one of them. */
  private static <T> T whileBlocked(RepairScene scene, List<String> statements, Supplier<T> repair)
      throws Exception {
    try (Connection writer = holding(scene, statements)) {
      CompletableFuture<T> outcome =
          CompletableFuture.supplyAsync(repair, work -> new Thread(work).start());
      awaitBlocked(scene.target(), () -> !outcome.isDone());
      writer.commit();
      return outcome.get();
    }
  }

  private static Connection holding(RepairScene scene, List<String> statements)
      throws SQLException {
    Connection writer = scene.target().connect();
    writer.setAutoCommit(false);
    for (String statement : statements) {
      writer.createStatement().execute(statement);
    }
    return writer;
  }

  private static void awaitBlocked(RepairedDatabase target, BooleanSupplier running)
      throws InterruptedException {
    String waiting =
        target.brand() == Brand.POSTGRES
            ? "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
            : "SELECT 1 FROM information_schema.INNODB_TRX JOIN information_schema.PROCESSLIST ON id = trx_mysql_thread_id WHERE trx_state = 'LOCK WAIT' AND db = DATABASE()";
    while (running.getAsBoolean() && target.rows(waiting).isEmpty()) {
      Thread.sleep(150); // InnoDB renews its list only after 100 ms without a reader
    }
  }

  @Test
  void aWriterLosesNothingWhereRowsWithoutAnIndexAreWrittenTogether() throws Exception {
    RepairScene scene =
        RepairScene.damaged(
                folder,
                Brand.POSTGRES,
                "CREATE TABLE t AS SELECT n AS id, 1 AS x FROM generate_series(1, 2000) n",
                "UPDATE t SET x = 0")
            .mismatched();

    assertThat(
            whileBlocked(
                scene, List.of("UPDATE t SET x = 9 WHERE id % 400 = 0"), () -> scene.apply(1)))
        .containsExactly(0L, 1995L, 0L, 5L);
    assertThat(scene.target().rows("SELECT x, count(*) FROM t GROUP BY x"))
        .containsExactly("1|1995", "9|5");
  }
}
