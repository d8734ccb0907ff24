package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckColumnsTest {
  @Test
  void listsEachColumnsPrecisionAndWhereExactWouldFail(@TempDir Path folder) {
    TestDatabase database = TestServers.postgres().createDatabase();
    database.execute(
        "CREATE TABLE a (id int, amount numeric(10, 2), note text)",
        "CREATE TABLE b (id int, amount float8, note char(5))");
    Session session = new Session(folder);
    String suite =
        session.write(
            "suite.yaml",
            Postgres.suite(database)
                + """
                reconciliations:
                  rows: {source: {table: a}, target: {table: b}}
                  totals:
                    source: {table: a}
                    target: {table: b}
                    mode: aggregate
                    aggregate: {measures: [{column: amount, function: SUM}]}
                """);

    assertThat(session.tieout("check-config", suite, "--columns").exits(0).out())
        .containsPattern("key id .*: whole numbers")
        .containsPattern("value amount .*: 15 significant digits; exact fails: both sides must")
        .containsPattern("value note .*: text, without trailing spaces")
        .containsPattern("measure amount .*: 15 significant digits");
  }

  @Test
  void aCsvColumnHasTheTypeThatARunWouldGiveIt(@TempDir Path folder) {
    Session session = new Session(folder);
    session.write("a.csv", "id,amount\n1,2.50\n");
    String suite =
        session.write(
            "suite.yaml",
            """
            connections: {file: {file: {path: a.csv}}, memory: {duckdb: {}}}
            reconciliations:
              totals:
                source: {connection: memory, query: "SELECT 1 AS id, 2.50 AS amount"}
                target: {connection: file}
                mode: parity
                key_columns: [id]
                aggregate: {measures: [{column: amount, function: SUM}]}
            """);

    assertThat(session.tieout("check-config", suite, "--columns").exits(0).out())
        .containsPattern("value amount .*: 2 decimal places")
        .containsPattern("measure amount .*: every digit");
  }
}
