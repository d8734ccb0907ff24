package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.access.Queries;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.failure.Failure;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.suite.reading.ConnectionsFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of an operator, as the services open them. */
class FileDialectTest {
  private static final String CONNECTIONS =
      """
      connections:
        csv: {file: {path: "own?.csv"}}
        recoded: {file: {path: wide.csv, encoding: utf-16}}
        parquet: {file: {path: own.parquet}}
        folder: {file: {path: parts}}
      """;

  @TempDir static Path folder;
  private static ConnectionPools service;

  @BeforeAll
  static void configure() throws IOException, SQLException {
    Files.writeString(folder.resolve("own?.csv"), "id\n1\n2\n");
    Files.writeString(folder.resolve("wide.csv"), "id\n1\n2\n", StandardCharsets.UTF_16);
    Files.createDirectories(folder.resolve("parts/day=1"));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      for (String name : List.of("own.parquet", "parts/day=1/0.parquet")) {
        duckDb
            .createStatement()
            .execute("COPY (SELECT range AS id FROM range(2)) TO '" + folder.resolve(name) + "'");
      }
    }
    Files.writeString(folder.resolve("own2.csv"), "id\n3\n");
    Files.writeString(folder.resolve("parts.csv"), "id\n3\n");
    Path file = Files.writeString(folder.resolve("connections.yaml"), CONNECTIONS);
    service =
        ConnectionPools.forService(
            ConnectionsFile.read(file, Map.of()).connections(), (name, rows) -> {});
  }

  @AfterAll
  static void close() {
    service.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "recoded", "parquet", "folder"})
  void aSuiteReachesTheConfiguredFileAndNoOther(String connection) {
    assertThat(count(connection, connection, null)).isEqualTo(2);

    for (String name : List.of("own2.csv", "own*.csv", "parts.csv", "parts/../own2.csv")) {
      String other = folder + "/" + name;
      assertThat(count(connection, other, null)).as("a table's name is only a label").isEqualTo(2);
      for (String from : List.of("read_csv('%s')", "read_text('%s')", "'%s'", "glob('%s')")) {
        String where = "EXISTS (SELECT * FROM " + from.formatted(other) + ")";
        assertThatThrownBy(() -> count(connection, connection, where), where)
            .isInstanceOf(Failure.class)
            .hasMessageContaining("Permission");
      }
    }
  }

  private static long count(String connection, String table, @Nullable String where) {
    Queries queries = service.open(connection, Rig.TIMEOUT, new Cancellation());
    Dataset dataset = new Dataset(connection, table, null, where, List.of(), List.of(), null);
    return queries.count(queries.describe(dataset).relation(), 9);
  }
}
