package dev.tieout.engines;

import static dev.tieout.engines.Engine.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.tieout.core.json.Json;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.ColumnDifference;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportingTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";

  private static final String COUNT_ONLY = "reporting: {level: count_only}";

  private final Rig rig = RIGS.any();

  @Test
  void valuesAppearOnlyAtTheDetailedLevel() {
    rig.source("id int, a text, b text", "1, 'mauve', 'olive'");
    rig.target("id int, a text, b text", "1, NULL, 'olive'");

    assertThat(Json.write(rig.reconcile(KEY))).doesNotContain("mauve");
    assertThat(rig.reconcile(KEY, Rig.DETAILED).rows().sample().get(0).values())
        .containsExactly(entry("a", new RowFinding.Values("mauve", null)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"row_checksum", "row_count", "aggregate", "parity"})
  void countOnlyShowsNoKeyValueBoundOrWatermark(String mode) {
    for (Side side : Side.values()) {
      rig.table(side, "id bigint, colour text");
      rig.sql(side, "INSERT INTO t SELECT 8675309000 + i, 'mauve' FROM " + DUCKDB.series(200));
    }
    rig.sql(Side.TARGET, "DELETE FROM t WHERE id % 100 IN (0, 7)");

    ReconciliationReport report =
        rig.reconcile(
            KEY,
            COUNT_ONLY,
            Rig.FINEST,
            "mode: " + mode,
            "count_gate: false",
            "partition_columns: [colour]",
            "cutoff: {column: id}",
            "aggregate: {group_columns: [colour, id], measures: [{column: id, function: MAX}, {column: id, function: COUNT}]}");

    assertThat(report.status()).isEqualTo(Status.MISMATCHED);
    assertThat(Json.write(report)).doesNotContain("8675309", "mauve");
    assertThat(rig.messages).doesNotContain("8675309007", "8675309107", "mauve");
    assertThat(rig.findings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          POSTGRES|CAST(colour AS int)
          POSTGRES|CAST(CAST(colour AS regclass) AS int)
          DUCKDB|CAST(colour AS int)
          DUCKDB|CAST(error(colour) AS int)
          DUCKDB|CAST(error(concat('no such colour ', colour)) AS int)
          POSTGRES|json_array_length(CAST(colour AS json))
          POSTGRES|CAST(concat(chr(34), colour, chr(34), colour) AS int)
          MARIADB|ExtractValue('<a/>', CONCAT('$', 'mauve'))
          """)
  void onlyTheDetailedLevelShowsTheCellThatAnErrorQuotes(Engine engine, String failing) {
    Rig pair = RIGS.of(engine, DUCKDB).source("colour text", "'mauve'").target("id int");
    String source = "source: {connection: source, query: \"SELECT " + failing + " AS id FROM t\"}";

    assertThat(pair.reconcile(source, Rig.DETAILED).error()).contains("mauve");
    for (String level : List.of(KEY, COUNT_ONLY)) {
      assertThat(pair.reconcile(source, level).error())
          .startsWith("connection source: ")
          .doesNotContain("mauve");
    }
  }

  @ParameterizedTest
  @EnumSource
  void countOnlyStillNamesAMissingTable(Engine engine) {
    Rig pair = RIGS.of(engine, DUCKDB).target("id int");

    assertThat(pair.reconcile("source: {connection: source, table: absent}", COUNT_ONLY).error())
        .contains("absent");
  }

  @Test
  void theSampleIsTheFirstRowsInKeyOrderAndTheFindingsAreAll() {
    String columns = "n decimal(30,1), s text";
    String[] rows = {
      "10, 'a'", "9, '🦉'", "9, '～'", "9, 'a'", "9, 'Z'", "-2, 'a'", "NULL, 'a'", "1e25, 'a'"
    };
    rig.source(columns, rows).target(columns);

    ReconciliationReport report =
        rig.everyWay("key_columns: [n, s]", "reporting: {sample_limit: 7}");

    assertThat(report.rows().sample())
        .extracting(row -> row.key().get("n") + " " + row.key().get("s"))
        .containsExactly("null a", "-2.0 a", "9.0 Z", "9.0 a", "9.0 ～", "9.0 🦉", "10.0 a");
    assertThat(report.rows().truncated()).isTrue();
    assertThat(report.rows().summary().missingInTarget()).isEqualTo(8);
    assertThat(rig.findings).hasSize(8);
    assertThat(rig.reconcile("reporting: {sample_limit: 8}").rows().truncated()).isFalse();
  }

  @Test
  void aValuePastAKilobyteIsCutAndGivenADigest() {
    String start = "€".repeat(400);
    rig.source("id text, v blob", "'" + start + "a', repeat('x', 5000)::blob");
    rig.target(
        "id text, v blob", "'" + start + "a', repeat('x', 5001)::blob", "'" + start + "b', NULL");

    ReconciliationReport report = rig.everyWay(KEY, Rig.DETAILED);

    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 1, 1, 0, false));
    assertThat(report.rows().sample())
        .extracting(row -> row.key().get("id"))
        .doesNotHaveDuplicates()
        .allMatch(key -> key.matches("€{341}…sha256:\\p{XDigit}{64}"));
  }

  @Test
  void countsModifiedRowsByColumnTheMostFirst() {
    rig.source("id int, a int, b int, c int", "1, 0, 0, 0", "2, 0, 0, 0");
    rig.target("id int, a int, b int, c int", "1, 1, 0, 1", "2, 0, 0, 1");

    assertThat(rig.everyWay(KEY).rows().columnDifferences())
        .containsExactly(new ColumnDifference("c", 2, 0), new ColumnDifference("a", 1, 0));
  }

  @Test
  void anErrorKeepsTheWordsBeforeItsValue() {
    Rig pair =
        RIGS.of(Engine.POSTGRES, DUCKDB)
            .source("id int, colour text", "0, 'mauve'")
            .target("id int");
    pair.sql(
        Side.SOURCE,
        "CREATE OR REPLACE FUNCTION refuse(c text) RETURNS int LANGUAGE plpgsql AS $$BEGIN RAISE 'no %', c USING ERRCODE = '22000'; END$$");
    String source = "source: {connection: source, query: \"SELECT %s AS id FROM t\"}";

    assertThat(pair.reconcile(KEY, source.formatted("1 / id")).error())
        .isEqualTo("connection source: ERROR: division by zero");
    assertThat(pair.reconcile(KEY, source.formatted("CAST(colour AS int)")).error())
        .contains("invalid input syntax for type integer …");
    assertThat(pair.reconcile(KEY, source.formatted("refuse(colour)")).error())
        .contains("22000")
        .doesNotContain("mauve");
  }

  @Test
  void aRowWithNoKeyIsKnownByADigest() {
    rig.source("n int, colour text", "8675309, 'mauve'", "8675309, 'mauve'")
        .target("n int, colour text", "8675309, 'olive'");

    ReconciliationReport report = rig.everyWay("reporting: {level: with_keys}");

    assertThat(Rig.rows(report))
        .hasSize(2)
        .allMatch(
            row -> row.matches("MISSING_IN_(TARGET \\p{XDigit}{32} x2|SOURCE \\p{XDigit}{32})"));
    assertThat(Json.write(report) + rig.messages).doesNotContain("8675309", "mauve", "olive");
  }

  @Test
  void countOnlySendsNoDifferingKeyWhereRangesAreCutOrRowsReadAgain() {
    for (Side side : Side.values()) {
      rig.table(side, "id bigint, v int")
          .sql(side, "INSERT INTO t SELECT 8675309000 + 7 * i, 0 FROM " + DUCKDB.series(999));
    }
    rig.sql(
        Side.TARGET,
        "DELETE FROM t WHERE id IN (8675309007, 8675315993); UPDATE t SET v = 1 WHERE id = 8675311331");

    ReconciliationReport report =
        rig.reconcile(
            KEY, COUNT_ONLY, "bisection: {factor: 2, threshold: 4}", "confirm: {attempts: 1}");

    assertThat(report.rows().summary()).isEqualTo(new Summary(2, 0, 1, 0, false));
    assertThat(rig.messages)
        .contains("\"spans\":[{", "reread")
        .doesNotContain("8675309007", "8675315993", "8675311331");
  }
}
