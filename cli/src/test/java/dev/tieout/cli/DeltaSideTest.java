package dev.tieout.cli;

import static dev.tieout.cli.Lake.assertPassed;
import static dev.tieout.cli.Lake.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs that are written by hand. The heavy profile reads tables that Spark wrote. */
class DeltaSideTest {
  private static final String TABLE = "my lake/100%/t";
  private static final String PLAIN =
      "{\"protocol\": {\"minReaderVersion\": 1, \"minWriterVersion\": 2}}";

  private Lake lake;
  private int version;

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(new Session(folder));
  }

  @Test
  void theLogSaysWhichFilesAndColumnsThereAreAndWhen() throws Exception {
    String columns = field("id", "\"long\"", "") + "," + field("day", "\"date\"", "");
    commit(PLAIN, metadata(columns, "\"day\"", ""));
    assertPassed(lake.against(TABLE, "SELECT 1 AS id, current_date AS day LIMIT 0"));
    commit(
        add("a b%", "SELECT 1 AS id", "\"day\": \"2026-01-02\"", ""),
        add("b", "SELECT 2 AS id", "\"day\": null", ""));
    commit(
        metadata(columns + "," + field("note", "\"string\"", ""), "\"day\"", ""),
        "{\"remove\": {\"path\": \"b\", \"dataChange\": true}}",
        add("c", "SELECT 'x' AS note, 3 AS id", "\"day\": \"\"", ""));

    String now = "FROM (VALUES (1, DATE '2026-01-02', NULL), (3, NULL, 'x')) v(id, day, note)";
    assertPassed(lake.against(TABLE, now));
    assertPassed(lake.against(TABLE, now, "as_of: 2030-01-01"));
    assertPassed(
        lake.against(
            TABLE,
            "FROM (VALUES (1, DATE '2026-01-02'), (2, NULL)) v(id, day)",
            "as_of: 2026-01-02 12:00"));
    assertThat(lake.against(TABLE, now, "as_of: 2025-01-01").error())
        .contains("before the earliest");

    lake.parquet(TABLE + "/c", "SELECT 'another' AS note, 3 AS id");
    assertThat(lake.against(TABLE, now).error()).contains("cut short or damaged");
    Files.delete(lake.path(TABLE + "/c"));
    assertThat(lake.against(TABLE, now).error()).contains("no such file");
  }

  @Test
  void columnsAndFieldsAreFoundByTheirIds() throws Exception {
    String inner =
        "{\"type\": \"struct\", \"fields\": [" + field("town", "\"string\"", mapped(3)) + "]}";
    String list = "{\"type\": \"array\", \"containsNull\": true, \"elementType\": " + inner + "}";
    commit(
        "{\"protocol\": {\"minReaderVersion\": 2, \"minWriterVersion\": 5}}",
        metadata(
            field("id", "\"long\"", mapped(1)) + "," + field("homes", list, mapped(2)),
            "",
            "\"delta.columnMapping.mode\": \"id\""),
        add(
            "a",
            "SELECT 9 AS id, 1 AS x, [{z: 'York'}, NULL] AS y",
            "",
            ", FIELD_IDS {id: 7, x: 1, y: {__duckdb_field_id: 2, element: {__duckdb_field_id: 8, z: 3}}}"));
    assertPassed(lake.against(TABLE, "SELECT 1::BIGINT AS id, [{town: 'York'}, NULL] AS homes"));
  }

  @Test
  void aDeletionVectorTakesRowsOutOfItsOwnFileAlone() throws Exception {
    // A bitmap of the one position 1, in the portable form of 64-bit Roaring bitmaps.
    ByteBuffer bitmap =
        ByteBuffer.allocate(34)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(1681511377)
            .putLong(1)
            .putInt(0);
    bitmap
        .putInt(12346)
        .putInt(1)
        .putShort((short) 0)
        .putShort((short) 0)
        .putInt(16)
        .putShort((short) 1);
    CRC32 sum = new CRC32();
    sum.update(bitmap.array());
    byte[] bytes =
        ByteBuffer.allocate(43)
            .put((byte) 1)
            .putInt(34)
            .put(bitmap.array())
            .putInt((int) sum.getValue())
            .array();
    Path vector =
        Files.write(
            lake.path(TABLE + "/deletion_vector_00000000-0000-0000-0000-000000000000.bin"), bytes);
    commit(
        features("deletionVectors"),
        metadata(field("id", "\"long\"", "") + "," + field("p", "\"long\"", ""), "\"p\"", ""),
        add("a", "FROM range(3) v(id)", "\"p\": \"0\"", ""),
        add("b", "FROM range(3, 6) v(id)", "\"p\": \"1\"", "")
            .replace(
                "\"size\"",
                "\"deletionVector\": {\"storageType\": \"u\", \"pathOrInlineDv\": \""
                    + "0".repeat(20)
                    + "\", \"offset\": 1, \"sizeInBytes\": 34, \"cardinality\": 1}, \"size\""));
    assertThat(rows(lake.against(TABLE, "SELECT id, id // 3 AS p FROM range(6) v(id)")))
        .containsExactly("MISSING_IN_SOURCE 4");

    bytes[37] ^= 2;
    Files.write(vector, bytes);
    assertThat(lake.against(TABLE, "SELECT id, id // 3 AS p FROM range(6) v(id)").error())
        .contains("deletion vector");
  }

  @Test
  void anUnknownFeatureOrADamagedLogFails() throws Exception {
    commit(features("rowsOfTheFuture"), metadata(field("id", "\"long\"", ""), "", ""));
    assertThat(lake.against(TABLE, "SELECT 1 AS id").error()).contains("rowsOfTheFuture");
    commit(PLAIN, "{\"add\": {\"stats\": \"secret");
    assertThat(lake.against(TABLE, "SELECT 1 AS id").error())
        .contains("cannot read")
        .doesNotContain("secret");
    lake.write(TABLE + "/_delta_log/" + "%020d.json".formatted(1), "");
    assertThat(lake.against(TABLE, "SELECT 1 AS id").error()).contains("it has no bytes");
  }

  @Test
  void theLedgersOwnExportIsASide() {
    Session session = lake.session();
    session.run(Session.DATABASES + Session.DIFFERS).exits(1);
    session
        .withLedger("ledger", "export", "--format", "delta", "--to", session.path("audit"))
        .exits(0);
    session
        .withLedger("ledger", "export", "--format", "csv", "--to", session.path("audit.csv"))
        .exits(0);
    ReconciliationReport report =
        session
            .withLedger(
                "diff",
                session.path("audit"),
                session.path("audit.csv"),
                "--key",
                "key",
                "-o",
                "json")
            .exits(0)
            .report()
            .reconciliations()
            .get(0);
    assertThat(report.source().count()).isEqualTo(3);
    assertThat(report.terms().coverage().columns()).contains("run_date", "table_pair");
  }

  /** Commit N is made on day N of 2026. */
  private void commit(String... actions) throws IOException {
    Path file =
        lake.write(
            TABLE + "/_delta_log/" + "%020d.json".formatted(version),
            String.join("\n", actions) + "\n");
    Files.setLastModifiedTime(
        file,
        FileTime.from(Instant.parse("2026-01-01T00:00:00Z").plusSeconds(86_400L * version++)));
  }

  private String add(String name, String query, String partition, String options) throws Exception {
    return "{\"add\": {\"path\": \"%s\", \"partitionValues\": {%s}, \"size\": %s, \"modificationTime\": 1, \"dataChange\": true}}"
        .formatted(
            name.replace("%", "%25").replace(" ", "%20"),
            partition,
            Files.size(lake.parquet(TABLE + "/" + name, query, options)));
  }

  private static String features(String name) {
    return "{\"protocol\": {\"minReaderVersion\": 3, \"minWriterVersion\": 7, \"readerFeatures\": [\"%s\"], \"writerFeatures\": [\"%1$s\"]}}"
        .formatted(name);
  }

  private static String metadata(String fields, String partitions, String settings) {
    return ("{\"metaData\": {\"id\": \"t\", \"format\": {\"provider\": \"parquet\", \"options\": {}},"
            + " \"partitionColumns\": [%s], \"configuration\": {%s}, \"schemaString\": %s}}")
        .formatted(
            partitions,
            settings,
            Json.write("{\"type\": \"struct\", \"fields\": [" + fields + "]}"));
  }

  private static String field(String name, String type, String metadata) {
    return "{\"name\": \"%s\", \"type\": %s, \"nullable\": true, \"metadata\": {%s}}"
        .formatted(name, type, metadata);
  }

  private static String mapped(int id) {
    return "\"delta.columnMapping.id\": %s, \"delta.columnMapping.physicalName\": \"col-%1$s\""
        .formatted(id);
  }
}
