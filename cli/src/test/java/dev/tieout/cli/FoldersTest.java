package dev.tieout.cli;

import static dev.tieout.cli.Lake.assertPassed;
import static dev.tieout.cli.Lake.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.Status;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders, globs and the formats of their parts. */
class FoldersTest {
  private static final String THREE = "FROM (VALUES (1, 'a'), (2, 'a'), (3, 'b')) v(id, p)";

  private Lake lake;

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(new Session(folder));
  }

  @Test
  void partsOfTextMeetByNameWhateverTheirCodecOrLineEnds() throws Exception {
    packed("t/part-0.csv.gz", "gz", "id,p\n1,a\n");
    packed("t/part-1", "zstd", "P;ID\r\na;2\r\n");
    lake.write("t/part-2.csv", "id,p\r\n  \n3,b\n\t\r");
    lake.write("t/part-3.csv", "");
    lake.write("t/README.txt", "no data");
    lake.write("t/_temporary/part-4.csv", "id,p\n4,c\n");
    lake.write("t/.part-0.csv.gz.crc", "x");
    for (String path : List.of("t", "t/part-*", "**/part-[0-3]*", "{t,u}")) {
      assertPassed(lake.against(path, THREE));
    }
    assertThat(rows(lake.against("t/*.csv", THREE)))
        .containsExactly("MISSING_IN_SOURCE 1", "MISSING_IN_SOURCE 2");
  }

  @Test
  void anyMixOfLineEndsAndBlankLinesGivesTheCleanFilesRows() throws Exception {
    Random random = new Random(16);
    List<String> cells =
        List.of("a", "\"x\r\n \ny\"", "\"\"", "", "\"q\"\",\r\"", "5\" disk", " é ");
    List<String> values =
        List.of("'a'", "E'x\\r\\n \\ny'", "''", "NULL", "E'q\",\\r'", "'5\" disk'", "' é '");
    List<String> ends = List.of("\n", "\r\n", "\r", "\n   \n", "\r\n\r\n");
    StringBuilder text = new StringBuilder("id,v\n");
    StringJoiner expected = new StringJoiner(", ", "FROM (VALUES ", ") v(id, v)");
    for (int id = 0; id < 3000; id++) {
      int cell = random.nextInt(cells.size());
      text.append(id + "," + cells.get(cell) + ends.get(random.nextInt(ends.size())));
      expected.add("(" + id + ", " + values.get(cell) + ")");
    }
    lake.write("t.csv", text.toString());
    assertPassed(lake.against("t.csv", expected.toString()));
  }

  @Test
  void aBadCellIsPlacedInItsOwnPart() throws Exception {
    lake.write("t/0.csv", "id,p\n1,a\n2,a\n");
    lake.write("t/1.csv", "id,p\n3,b\nx,b\n");
    assertThat(lake.against("t", THREE).error())
        .contains("1.csv: column id in row 2 below the header");
    lake.write("t/1.csv", "id,p\n3,b,c\n4,d\n5,e\n");
    assertThat(lake.against("t", THREE).error()).contains("1.csv: line 2 has more cells");
    lake.write("t/1.csv", "3,p\n");
    assertThat(lake.against("t", THREE).error()).contains("1.csv", "needs a header");
  }

  @Test
  void foldersBelowThePathAreColumnsOfTheOtherSidesType() throws Exception {
    lake.parquet("run=7/t/month=01/code=007/a%2Fb=x%2Fy+%C3%A9%/0", "SELECT 1 AS id");
    lake.parquet("run=7/t/month=__HIVE_DEFAULT_PARTITION__/code=NULL/a%2Fb=/0", "SELECT 2 AS id");
    String expected =
        "FROM (VALUES (1, 1, '007', 'x/y+é%'), (2, NULL, 'NULL', '')) v(id, month, code, \"a/b\")";
    assertPassed(lake.against("run=7/t", expected));
    assertPassed(lake.against("run=7/t/month=*", expected));
    assertPassed(lake.against("run=7/t", "SELECT 1 AS id", "columns: [id]", "where: month = 1"));
  }

  @Test
  void parquetPartsTakeATypeThatHoldsEveryValueOrFail() throws Exception {
    lake.parquet("t/0.parquet", "SELECT 1 AS id, 7::BIGINT AS n, 5 AS file_index");
    lake.parquet("t/1.parquet", "SELECT 0.5::DOUBLE AS N, 2::BIGINT AS id");
    assertPassed(
        lake.against("t", "FROM (VALUES (1, 7::DOUBLE, 5), (2, 0.5, NULL)) v(id, n, file_index)"));
    lake.parquet("t/2.parquet", "SELECT 3 AS id, 9007199254740993 AS n");
    assertThat(lake.against("t", THREE).error()).contains("2.parquet: column n is BIGINT here");
  }

  @Test
  void jsonLinesKeepEveryDigitAndTellNullFromEmpty() throws Exception {
    lake.write(
        "t/0.jsonl",
        """
        {"id": 1, "n": 0.12345678901234567891, "t": "", "doc": {"b": [1.00000000000000000001], "a": "\\"x"}}

        {"t": null, "id": 2, "n": 1e2}
        """);
    packed("t/1.json.zst", "zstd", "[{\"ID\": 3, \"t\": \"a,\\r\\nb\"}]");
    String expected =
        """
        FROM (VALUES (1, 0.1234567890123456789%s, '', '{"a": "\\"x", "b": [1.0000000000000000000%s]}'::JSON),
          (2, 100, NULL, NULL), (3, NULL, E'a,\\r\\nb', NULL)) v(id, n, t, doc)""";
    assertPassed(lake.against("t", expected.formatted(1, 1)));
    assertThat(lake.against("t", expected.formatted(2, 2)).rows().sample().get(0).columns())
        .containsExactly("n", "doc");
  }

  @Test
  void whatCannotBeReadWholeFailsByName() throws Exception {
    byte[] zstd = Files.readAllBytes(packed("whole", "zstd", "id,p\n1,a\n2,a\n3,b\n"));
    byte[] parquet = Files.readAllBytes(lake.parquet("zeroed/0", THREE));
    Files.write(lake.path("cut/0.csv.zst"), Arrays.copyOf(zstd, zstd.length - 2));
    Files.write(lake.path("short/0.parquet"), Arrays.copyOf(parquet, parquet.length - 9));
    Files.write(lake.path("zeroed/1"), new byte[parquet.length]);
    packed("bz/0.csv.bz2", "bzip2", "id,p\n");
    lake.write("orc/0.orc", "ORC");
    lake.write("none/_SUCCESS", "");
    lake.write("json/0.jsonl", "{\"id\": 1}\n{\"id\": 2, \"p\": \"secret");
    lake.write("ice/metadata/v1.metadata.json", "{}");
    lake.parquet("ice/data/0.parquet", THREE);
    Map.of(
            "cut", "zstd archive is cut short",
            "short", "0.parquet",
            "zeroed", "two kinds",
            "bz", "compressed as bz2",
            "orc", "ORC",
            "none", "no data file",
            "none/*.csv", "no data file",
            "json", "line 2 is cut short",
            "ice/data", "Iceberg")
        .forEach(
            (path, cause) ->
                assertThat(lake.against(path, THREE).error())
                    .contains(cause)
                    .doesNotContain("secret"));
  }

  @Test
  void anArchiveOfSeveralFramesThatIsCutAnywhereInTheLastFails() throws Exception {
    for (String codec : List.of("gz", "zstd")) {
      byte[] first = Files.readAllBytes(packed("first", codec, "id,p\n1,a\n2,a\n3,b\n"));
      byte[] both = ArrayUtils.addAll(first, Files.readAllBytes(packed("second", codec, "4,c\n")));
      for (int length = first.length + 1; length < both.length; length++) {
        Files.write(lake.path("t/0.csv"), Arrays.copyOf(both, length));
        assertThat(lake.against("t", THREE).status()).as(codec + length).isEqualTo(Status.FAILED);
      }
      Files.write(lake.path("t/0.csv"), both);
      assertThat(rows(lake.against("t", THREE))).containsExactly("MISSING_IN_TARGET 4");
    }
  }

  @Test
  void aFolderAndAGlobOfItsFilesAreTheSameTable() throws Exception {
    lake.write("t/0.csv", "id\n1\n");
    Session session = lake.session();
    assertThat(
            session.withLedger("diff", session.path("t"), session.path("t/*.csv")).exits(2).out())
        .contains("same table");
  }

  private Path packed(String name, String codec, String text) throws Exception {
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(codec, Files.newOutputStream(lake.path(name)))) {
      out.write(text.getBytes(UTF_8));
    }
    return lake.path(name);
  }
}
