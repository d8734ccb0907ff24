package dev.tieout.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Relation;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import dev.tieout.engines.runtime.JdbcQueries;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are damaged, unfinished or replaced. */
class FileChangesTest {
  private static final String KEY = "key_columns: [id]";

  @TempDir Path folder;

  @Test
  void aCompressedFileThatIsCutShortOrDamagedFails() throws IOException {
    byte[] whole =
        gzip(
            IntStream.range(0, 200_000).mapToObj(id -> id + "\n").collect(joining("", "id\n", "")));
    byte[] wrongCrc = whole.clone();
    wrongCrc[whole.length - 6] ^= 1;
    byte[] secondMemberCut = Arrays.copyOf(whole, whole.length + 4);
    System.arraycopy(whole, 0, secondMemberCut, whole.length, 4);

    assertThat(againstRange(Files.write(folder.resolve("t.csv.gz"), whole), 200_000).status())
        .isEqualTo(Status.PASSED);
    for (byte[] damaged :
        List.of(Arrays.copyOf(whole, whole.length - 8), wrongCrc, secondMemberCut)) {
      assertThat(againstRange(Files.write(folder.resolve("t.csv.gz"), damaged), 200_000).error())
          .contains("cut short or damaged");
    }
  }

  @Test
  void aFolderHoldsWhatItsWritersTakeForData() throws Exception {
    parquet("t/_day=1/part-0.parquet", 0, 2);
    parquet("t/_day=2/000000_0", 2, 4);
    parquet("t/_temporary/0/part-1.parquet", 4, 6);
    parquet("t/_day=1/.part-2.parquet", 6, 8);
    Files.writeString(folder.resolve("t/_SUCCESS"), "");
    Files.writeString(folder.resolve("t/README"), "not data");

    assertThat(againstRange(folder.resolve("t"), 4).status()).isEqualTo(Status.PASSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lake", "lake/t/*", "lake/t/day=1", "lake/t/day=1/0.parquet"})
  void noPartOfADeltaTableIsReadAsPlainFiles(String path) throws Exception {
    parquet("lake/t/day=1/0.parquet", 0, 2);
    Files.createDirectory(folder.resolve("lake/t/_delta_log"));

    assertThat(againstRange(folder.resolve(path), 2).error()).contains("Delta table");
  }

  @Test
  void aFileThatChangesAfterPlanningFailsTheRun() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "id\n0\n");
    try (Rig rig = rig(file, 1)) {
      rig.afterPlanning = () -> assertThat(file.toFile().setLastModified(0)).isTrue();

      assertThat(rig.reconcile(KEY).error()).contains("changed during the run");
    }
  }

  @Test
  void digitsOfATextFilePastTheMicrosecondAreCompared() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("t.csv"),
            """
        id,seen,sent,opens
        1,2024-05-01 10:00:00.1234569,2024-05-01T12:00:00.1234569+02:00,10:00:00.1234569
        2,2024-05-01 10:00:00.123456,2024-05-01T10:00:00Z,10:00
        3,,,
        """);
    try (Rig rig = rig(file, 0)) {
      rig.target(
          "id int, seen timestamp, sent timestamptz, opens time",
          "1, '2024-05-01 10:00:00.123456', '2024-05-01 10:00:00.123456+00', '10:00:00.123456'",
          "2, '2024-05-01 10:00:00.123456', '2024-05-01 10:00:00+00', '10:00:00'",
          "3, NULL, NULL, NULL");

      assertThat(Rig.rows(rig.everyWay(KEY, "comparison: {lost_digits: mismatched}")))
          .containsExactly("MODIFIED 1 [seen, sent, opens]");
      assertThat(rig.everyWay(KEY).rows().summary())
          .isEqualTo(new Summary(0, 0, 0, 0, 1, 0, 0, 0, false));
      assertThat(rig.everyWay(KEY, "comparison: {timestamp_precision: microsecond}").status())
          .isEqualTo(Status.PASSED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "sqlite"})
  void aServiceReadsADatabaseFileThatWasReplacedAndLeavesItUnlocked(String engine)
      throws Exception {
    Path file = folder.resolve("lake.db");
    execute("jdbc:" + engine + ":" + file, "CREATE TABLE t AS SELECT 1 AS id");
    execute(
        "jdbc:" + engine + ":" + folder.resolve("next.db"),
        "CREATE TABLE t AS SELECT 1 AS id UNION ALL SELECT 2");
    try (ConnectionPools service =
        ConnectionPools.forService(
            Map.of("it", Blocks.connection(engine + ": {database: '" + file + "'}")),
            (name, rows) -> {})) {
      Queries queries = service.open("it", Rig.TIMEOUT, new Cancellation());
      Relation table =
          queries
              .describe(new Dataset("it", "t", null, null, List.of(), List.of(), null))
              .relation();
      List<Long> counted = new ArrayList<>();

      // The count is taken while another session still has the old file open.
      ((JdbcQueries) queries)
          .use(
              session -> {
                assertThat(folder.resolve("next.db").toFile().renameTo(file.toFile())).isTrue();
                return counted.add(queries.count(table, Long.MAX_VALUE));
              });

      assertThat(counted).containsExactly(2L);
      assertThat(openFiles()).noneMatch(open -> open.startsWith(file.toString()));
    }
  }

  private static List<String> openFiles() throws IOException {
    Path descriptors = Path.of("/proc/self/fd");
    assumeTrue(Files.isDirectory(descriptors));
    List<String> open = new ArrayList<>();
    for (File descriptor : descriptors.toFile().listFiles()) {
      open.add(descriptor.getCanonicalPath());
    }
    return open;
  }

  private ReconciliationReport againstRange(Path file, int rows) {
    try (Rig rig = rig(file, rows)) {
      return rig.reconcile(KEY, "source: {connection: source, table: t, columns: [id]}");
    }
  }

  private static Rig rig(Path file, int rows) {
    return new Rig(
            Blocks.connection("file: {path: '" + file + "'}"), Blocks.connection("duckdb: {}"))
        .target("id int")
        .sql(Side.TARGET, "INSERT INTO t FROM range(" + rows + ")");
  }

  private void parquet(String name, int from, int to) throws IOException, SQLException {
    Files.createDirectories(folder.resolve(name).getParent());
    execute(
        "jdbc:duckdb:",
        "COPY (SELECT range AS id FROM range(%s, %s)) TO '%s' (FORMAT parquet)"
            .formatted(from, to, folder.resolve(name)));
  }

  private static void execute(String url, String sql) throws SQLException {
    try (Connection database = DriverManager.getConnection(url);
        Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
