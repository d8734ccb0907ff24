package dev.tieout.engines;

import static dev.tieout.engines.Engine.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.tieout.core.access.Side;
import dev.tieout.core.json.Json;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.ReconciliationReport.ColumnDifference;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportingTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";
  private static final String DETAILED = "reporting: {level: detailed, consent_acknowledged: true}";
  private static final String COUNT_ONLY = "reporting: {level: count_only}";

  private final Rig rig = RIGS.any();

  @Test
  void valuesAppearOnlyAtTheDetailedLevel() {
    rig.source("id int, a text, b text", "1, 'mauve', 'olive'");
    rig.target("id int, a text, b text", "1, NULL, 'olive'");

    assertThat(Json.write(rig.reconcile(KEY))).doesNotContain("mauve");
    assertThat(rig.reconcile(KEY, DETAILED).rows().get(0).values())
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
          MARIADB|ExtractValue('<a/>', CONCAT('$', 'mauve'))
          """)
  void countOnlyHidesAnErrorThatQuotesData(Engine engine, String failing) {
    Rig pair = RIGS.of(engine, DUCKDB).source("colour text", "'mauve'").target("id int");
    String source = "source: {connection: source, query: \"SELECT " + failing + " AS id FROM t\"}";

    assertThat(pair.reconcile(source).error()).contains("mauve");
    assertThat(pair.reconcile(source, COUNT_ONLY).error())
        .startsWith("connection source: ")
        .doesNotContain("mauve");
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

    assertThat(report.rows())
        .extracting(row -> row.key().get("n") + " " + row.key().get("s"))
        .containsExactly("null a", "-2.0 a", "9.0 Z", "9.0 a", "9.0 ～", "9.0 🦉", "10.0 a");
    assertThat(report.rowsTruncated()).isTrue();
    assertThat(report.summary().missingInTarget()).isEqualTo(8);
    assertThat(rig.findings).hasSize(8);
    assertThat(rig.reconcile("reporting: {sample_limit: 8}").rowsTruncated()).isFalse();
  }

  @Test
  void aValuePastAKilobyteIsCutAndGivenADigest() {
    String start = "€".repeat(400);
    rig.source("id text, v blob", "'" + start + "a', repeat('x', 5000)::blob");
    rig.target(
        "id text, v blob", "'" + start + "a', repeat('x', 5001)::blob", "'" + start + "b', NULL");

    ReconciliationReport report = rig.everyWay(KEY, DETAILED);

    assertThat(report.summary()).isEqualTo(new Summary(0, 1, 1, 0, false));
    assertThat(report.rows())
        .extracting(row -> row.key().get("id"))
        .doesNotHaveDuplicates()
        .allMatch(key -> key.matches("€{341}…sha256:\\p{XDigit}{64}"));
  }

  @Test
  void countsModifiedRowsByColumnTheMostFirst() {
    rig.source("id int, a int, b int, c int", "1, 0, 0, 0", "2, 0, 0, 0");
    rig.target("id int, a int, b int, c int", "1, 1, 0, 1", "2, 0, 0, 1");

    assertThat(rig.everyWay(KEY).columnDifferences())
        .containsExactly(new ColumnDifference("c", 2), new ColumnDifference("a", 1));
  }
}
