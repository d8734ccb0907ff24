package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;

/** Files for a test, and their comparison with a DuckDB table. */
record Lake(Session session) {
  Path path(String name) throws IOException {
    Path file = Path.of(session.path(name));
    Files.createDirectories(file.getParent());
    return file;
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(path(name), text);
  }

  Path parquet(String name, String query, String... options) throws Exception {
    Path file = path(name);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      duckDb
          .createStatement()
          .execute(
              "COPY (%s) TO '%s' (FORMAT parquet%s)"
                  .formatted(query, file, String.join("", options)));
    }
    return file;
  }

  /** The files as the source, against the rows of a query, by the key id. */
  ReconciliationReport against(String path, String query, String... keys) {
    String suite =
        """
        connections:
          files: {file: {path: "%s"}}
          db: {duckdb: {}}
        reconciliations:
          t:
            source: {connection: files, %s}
            target: {connection: db, query: %s}
            key_columns: [id]
        """
            .formatted(path, String.join(", ", keys), Json.write(query));
    return session.run(suite, "-o", "json").report().reconciliations().get(0);
  }

  static void assertPassed(ReconciliationReport report) {
    assertThat(report.status())
        .as(report.error() + " " + report.rows().sample() + report.warnings())
        .isEqualTo(Status.PASSED);
  }

  static List<String> rows(ReconciliationReport report) {
    assertThat(report.error()).isNull();
    return report.rows().sample().stream()
        .map(row -> row.kind() + " " + row.key().get("id"))
        .toList();
  }
}
