package dev.tieout.engines;

import static dev.tieout.engines.Engine.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnPairingTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private final Rig rig = RIGS.any();

  @Test
  void pairsByMappingThenByNameThenByPosition() {
    rig.source("id int, gross int, net int, tax int, memo int", "1, 10, 20, 30, 40");
    rig.target("remark int, net int, TAX int, ID int, gross int", "41, 10, 30, 1, 20");

    ReconciliationReport report =
        rig.everyWay("key_columns: [Id]", "column_mapping: {gross: net, NET: GROSS}");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [memo]");
    assertThat(report.warnings())
        .containsExactly("columns with different names are paired by position: memo with remark");
  }

  @Test
  void withoutCaseInsensitivityOnlyEqualNamesPairByName() {
    rig.source("id int, a int, b int", "1, 2, 3").target("id int, B int, A int", "1, 2, 3");

    ReconciliationReport report = rig.reconcile("key_columns: [id]", "case_insensitive: false");

    assertThat(report.status()).isEqualTo(Status.PASSED);
    assertThat(report.warnings()).singleElement().asString().endsWith("a with B, b with A");
  }

  @Test
  void namesThatDifferOnlyInCaseKeepTheirOwnPartners() {
    Rig postgres = RIGS.of(POSTGRES, POSTGRES);
    postgres.source("id int, v int, \"V\" int", "1, 2, 3");
    postgres.target("id int, \"V\" int, v int", "1, 4, 2");

    assertThat(Rig.rows(postgres.everyWay("key_columns: [id]"))).containsExactly("MODIFIED 1 [V]");
  }

  @Test
  void unequalCountsFailAndNameTheExtraColumns() {
    rig.source("id int, a int, b int").target("id int, c int");

    assertThat(rig.reconcile().error())
        .startsWith("source has 3 columns but target has 2 columns")
        .contains("only in the source: a, b", "only in the target: c");
  }

  @Test
  void excludesByWildcardAndWarnsOfAPlainNameThatMatchesNothing() {
    rig.source("id int, etl int", "1, 5");
    rig.target("id int, etl int, Etl_Run_At int, etl_load_at int", "1, 6, 0, 0");

    ReconciliationReport report =
        rig.reconcile(
            "key_columns: [id]",
            "target: {connection: target, table: t, exclude_columns: [ETL_*_at, zz*, gone]}");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [etl]");
    assertThat(report.warnings())
        .containsExactly("exclude_columns names gone, which the target lacks");
  }

  @Test
  void listedColumnsGiveTheOrderAndTheKeyIsComparedUnlisted() {
    rig.source("id int, a int, b int, c int", "1, 1, 1, 1");
    rig.target("id int, a int, b int", "1, 2, 2");

    ReconciliationReport report =
        rig.reconcile(
            "key_columns: [id]", "source: {connection: source, table: t, columns: [b, a]}");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [b, a]");
  }

  @Test
  void aKeyIsReportedInItsOwnOrderUnderSourceNames() {
    rig.source("line int, sale int", "1, 70").target("position int, sale int");

    ReconciliationReport report =
        rig.reconcile("key_columns: [SALE, line]", "column_mapping: {line: position}");

    assertThat(report.rows().sample().get(0).key())
        .containsExactly(entry("sale", "70"), entry("line", "1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          key_columns: [nr]|connection source: the source table t has no column nr; it has id, v
          column_mapping: {v: w}|connection target: the target table t has no column w; it has id, v
          source: {connection: source, table: t, columns: [w]}|has no column w
          cutoff: {column: w}|has no column w
          """)
  void aColumnThatIsNotThereIsNamed(String line, String message) {
    rig.source("id int, v int").target("id int, v int");

    assertThat(rig.reconcile(line).error()).contains(message);
  }

  @Test
  void aQueryWithTwoColumnsOfOneNameFails() {
    Rig postgres = RIGS.of(POSTGRES, POSTGRES).target("id int");

    assertThat(
            postgres.reconcile("source: {connection: source, query: 'SELECT 1 id, 2 id'}").error())
        .contains("two columns named id");
  }

  @Test
  void excludingEveryColumnFailsRatherThanPass() {
    rig.source("v int", "1").target("v int", "2");

    ReconciliationReport report =
        rig.reconcile(
            "source: {connection: source, table: t, exclude_columns: ['*']}",
            "target: {connection: target, table: t, exclude_columns: ['*']}");

    assertThat(report.error()).isEqualTo("no column is left to compare");
  }

  @Test
  void warnsOfAComparisonThatProvesLittle() {
    rig.source("id int, v int", "1, 1").target("id int, v int", "1, 2");
    String nothing = ", table: t, exclude_columns: ['*']}";

    assertThat(
            rig.reconcile(
                    "key_columns: [id]",
                    "source: {connection: source" + nothing,
                    "target: {connection: target" + nothing)
                .warnings())
        .containsExactly("exclude_columns leaves only the key to compare");
  }

  @Test
  void namesTheColumnsComparedLessFinelyThanASideHolds() {
    rig.source("id int, seen timestamp, at_ms timestamp, n decimal(9,2)");
    rig.target("id int, seen date, at_ms timestamp_ms, n decimal(9,4)");

    assertThat(rig.reconcile().terms().normalization().coarsened()).isEmpty();
    assertThat(
            rig.reconcile(
                    "comparison: {timestamp_precision: millisecond, columns: [{column: seen, timestamp_precision: day}]}")
                .terms()
                .normalization()
                .coarsened())
        .containsExactly(
            new ReconciliationReport.Coarsened("seen", "by day"),
            new ReconciliationReport.Coarsened("at_ms", "to 3 digits of a second"));
  }

  @Test
  void namesPairAcrossStylesWhateverTheirOrder() {
    rig.source(
        "LineId int, NetPrice int, GrossPrice int, SeenAt int", "1, 10, 12, 1", "2, 20, 24, 1");
    rig.target(
        "seen_at int, gross_price int, \"net price\" int, \"line-id\" int",
        "1, 12, 10, 1",
        "1, 25, 20, 2");

    ReconciliationReport report = rig.everyWay("key_columns: [LineId]", "cutoff: {column: SeenAt}");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [GrossPrice]");
    assertThat(report.warnings()).isEmpty();
  }

  @Test
  void twoCandidatesForOneNamePairWithNeither() {
    rig.source("UserId int, other int").target("user_id int, use_rid int");

    assertThat(rig.reconcile().warnings())
        .anyMatch(text -> text.matches(".*UserId.*user_id and use_rid.*not paired by name"));
  }
}
