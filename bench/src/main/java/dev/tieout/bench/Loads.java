package dev.tieout.bench;

import static java.util.stream.Collectors.joining;

import dev.tieout.core.json.Json;
import dev.tieout.testservers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.commons.io.FileUtils;

/** A table against the same rows in many files, and in eight shards. */
record Loads(Workshop workshop) {
  private static final int FILES = 1000;
  private static final int SHARDS = 8;
  private static final String ROWS =
      """
      SELECT n AS id, CAST(n * 7001 %% %d AS int) AS account, CAST(n * 90001 %% 10000000 AS DECIMAL(12)) * 0.01 AS total,
        ['draft', 'sent', 'settled', 'void'][n %% 4 + 1] AS state,
        TIMESTAMP '2025-01-01' + to_microseconds(n * 5000113) AS issued, CASE WHEN n %% 5 > 0 THEN md5(concat(n)) END AS memo
      FROM range(%d, %d, %d) v(n)""";
  private static final List<String> COLUMNS =
      List.of(
          "id long",
          "account integer",
          "total decimal(12,2)",
          "state string",
          "issued timestamp_ntz",
          "memo string");

  void files() throws Exception {
    Invoices source = Invoices.create(workshop.postgres(), Ratios.ROWS, Invoices.Key.PLAIN);
    Invoices copy = Invoices.create(workshop.postgres(), Ratios.ROWS, Invoices.Key.PLAIN);
    double textbook =
        Math.min(Invoices.textbookSeconds(source, copy), Invoices.textbookSeconds(source, copy));
    copy.drop();
    Workshop.print("textbook %.1f s", textbook);
    for (String kind :
        List.of("parquet", "parquet, keys scattered", "delta", "delta, keys scattered")) {
      for (int files : kind.contains(",") ? List.of(FILES) : List.of(FILES, 10 * FILES)) {
        Path table = write(files, kind.contains("scattered"), kind.startsWith("delta"));
        Command.Timed run =
            Command.local(workshop, source.connection(), "{file: {path: '" + table + "'}}", "id")
                .best(2, 0);
        Workshop.print(
            "%s, %d files: %.1f s, ratio %.2f, %d MB, %s",
            kind, files, run.seconds(), run.seconds() / textbook, run.megabytes(), run.method());
        FileUtils.deleteDirectory(table.toFile());
      }
    }
    source.drop();
  }

  void shards() throws IOException, InterruptedException {
    Invoices whole = Invoices.create(workshop.postgres(), Ratios.ROWS, Invoices.Key.PLAIN);
    StringJoiner connections = new StringJoiner(", ");
    StringJoiner parts = new StringJoiner(", ", "source: [", "]");
    for (int shard = 0; shard < SHARDS; shard++) {
      Invoices part =
          Invoices.create(workshop.postgres(), Ratios.ROWS, Invoices.Key.PLAIN, shard + 1, SHARDS);
      connections.add("shard" + shard + ": " + part.connection());
      parts.add("{connection: shard" + shard + ", table: invoices}");
    }
    for (TestDatabase database : List.of(workshop.postgres(), workshop.mariaDb())) {
      Invoices target = Invoices.create(database, Ratios.ROWS, Invoices.Key.PLAIN);
      String suite =
          "connections: {target: "
              + target.connection()
              + ", "
              + connections
              + "}\n"
              + Command.reconciliation("invoices", "id", "")
                  .replaceFirst("source: .*", parts.toString());
      Command.Timed one =
          Command.local(workshop, whole.connection(), target.connection(), "id").best(3, 0);
      Command.Timed eight = new Command(workshop, suite, List.of(), Map.of()).best(3, 0);
      Workshop.print(
          "to %s: one table %.1f s (%s), eight shards %.1f s (%s), ratio %.2f, %d MB",
          target.engine(),
          one.seconds(),
          one.method(),
          eight.seconds(),
          eight.method(),
          eight.seconds() / one.seconds(),
          eight.megabytes());
      target.drop();
    }
  }

  /** A file holds a run of keys, or keys from all over the table. */
  private Path write(int files, boolean scattered, boolean delta) throws IOException, SQLException {
    Path table = workshop.newFolder();
    StringBuilder log = new StringBuilder(firstLines());
    long each = Ratios.ROWS / files;
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      for (int place = 0; place < files; place++) {
        Path file = table.resolve("part-%05d.parquet".formatted(place));
        String rows =
            scattered
                ? ROWS.formatted(Invoices.ACCOUNTS, place + 1, Ratios.ROWS + 1, files)
                : ROWS.formatted(Invoices.ACCOUNTS, place * each + 1, (place + 1) * each + 1, 1);
        statement.execute(
            "COPY (SELECT * REPLACE (CAST(total AS DECIMAL(12,2)) AS total) FROM ("
                + rows
                + ")) TO '"
                + file
                + "'");
        log.append(
            "{\"add\": {\"path\": \"%s\", \"partitionValues\": {}, \"size\": %d, \"modificationTime\": 1, \"dataChange\": true}}\n"
                .formatted(file.getFileName(), Files.size(file)));
      }
    }
    if (delta) {
      Files.writeString(
          Files.createDirectory(table.resolve("_delta_log")).resolve("0".repeat(20) + ".json"),
          log);
    }
    return table;
  }

  private static String firstLines() {
    String schema =
        COLUMNS.stream()
            .map(
                column ->
                    column.replaceFirst(
                        "(.*) (.*)",
                        "{\"name\": \"$1\", \"type\": \"$2\", \"nullable\": true, \"metadata\": {}}"))
            .collect(joining(", ", "{\"type\": \"struct\", \"fields\": [", "]}"));
    return """
        {"protocol": {"minReaderVersion": 3, "minWriterVersion": 7, "readerFeatures": ["timestampNtz"], "writerFeatures": ["timestampNtz"]}}
        {"metaData": {"id": "t", "format": {"provider": "parquet", "options": {}}, "partitionColumns": [], "configuration": {}, "schemaString": %s}}
        """
        .formatted(Json.write(schema));
  }
}
