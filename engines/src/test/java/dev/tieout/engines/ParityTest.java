package dev.tieout.engines;

import static dev.tieout.engines.Engine.MARIADB;
import static dev.tieout.engines.Engine.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParityTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String COLUMNS = "id int, unit char(1), year int, fee int";
  private static final String PARITY = "mode: parity\nkey_columns: [id]";
  private static final String SUM = "measures: [{column: fee, function: SUM}]";

  private final Rig rig =
      RIGS.of(MARIADB, POSTGRES).source(COLUMNS, "1, 'a', 1, 50", "2, 'b', 1, 50");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2, 'b', 1, 50||PASSED PASSED PASSED|PASSED
          3, 'b', 1, 50||PASSED PASSED MISMATCHED|MISMATCHED
          2, 'b', 1, 52||PASSED WITHIN_THRESHOLD MISMATCHED|MISMATCHED
          2, 'b', 1, 53||PASSED MISMATCHED MISMATCHED|MISMATCHED
          2, 'b', 1, 52|comparison: {columns: [{column: fee, tolerance: {absolute: 5}}]}|PASSED WITHIN_THRESHOLD WITHIN_THRESHOLD|WITHIN_THRESHOLD
          2, 'b', 1, 53|comparison: {columns: [{column: fee, tolerance: {absolute: 5}}]}|PASSED MISMATCHED WITHIN_THRESHOLD|MISMATCHED
          2, 'a', 1, 50||MISMATCHED SKIPPED SKIPPED|MISMATCHED
          2, 'a', 1, 50|count_gate: false|MISMATCHED PASSED MISMATCHED|MISMATCHED
          """)
  void theWorstLayerSetsTheStatus(String secondRow, String line, String layers, Status status) {
    rig.target(COLUMNS, "1, 'a', 1, 50", secondRow);

    ReconciliationReport report =
        rig.everyWay(
            PARITY,
            "partition_columns: [unit]",
            "aggregate: {" + SUM + ", thresholds: {absolute: 2}}",
            line == null ? "" : line);

    assertThat(report.totals().layers())
        .extracting(ReconciliationReport.Layer::layer)
        .containsExactly("count", "numeric", "hash");
    assertThat(statuses(report)).isEqualTo(layers);
    assertThat(report.status()).isEqualTo(status);
  }

  @Test
  void countsEachCombinationOfThePartitionColumnsAndReadsNoRowBehindTheGate() {
    rig.target(COLUMNS, "1, 'a', 1, 50", "2, 'b', 2, 50");

    ReconciliationReport report = rig.reconcile(PARITY, "partition_columns: [unit, year]");

    assertThat(Rig.groups(report))
        .containsExactly("MISSING_IN_TARGET b|1", "MISSING_IN_SOURCE b|2");
    assertThat(report.rows().summary()).isNull();
  }

  @Test
  void withNoPartitionsTheWholeCountIsTheGateAndNoThresholdOpensIt() {
    rig.target(COLUMNS, "1, 'a', 1, 100");

    ReconciliationReport report =
        rig.reconcile(PARITY, "aggregate: {" + SUM + ", thresholds: {absolute: 9}}");

    assertThat(statuses(report)).isEqualTo("MISMATCHED SKIPPED SKIPPED");
    assertThat(report.totals().groups().get(0).diff())
        .containsExactly(entry("_measure_count_all", "-1"));
  }

  @Test
  void theNumericLayerIsTheWholeTableUnlessItHasGroupColumns() {
    rig.target(COLUMNS, "1, 'a', 1, 49", "2, 'b', 1, 51");
    assertThat(statuses(rig.reconcile(PARITY, "aggregate: {" + SUM + "}")))
        .isEqualTo("PASSED PASSED MISMATCHED");

    ReconciliationReport report =
        rig.reconcile(PARITY, "aggregate: {" + SUM + ", group_columns: [unit, id]}");

    assertThat(Rig.groups(report))
        .containsExactly(
            "SUBGROUP_MISMATCH a",
            "MEASURE_MISMATCH a|1",
            "SUBGROUP_MISMATCH b",
            "MEASURE_MISMATCH b|2");
    assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [fee]", "MODIFIED 2 [fee]");
  }

  @Test
  void withNoMeasuresTheNumericLayerIsSkipped() {
    rig.target(COLUMNS, "1, 'a', 1, 50", "2, 'b', 1, 50");

    assertThat(statuses(rig.reconcile(PARITY))).isEqualTo("PASSED SKIPPED PASSED");
  }

  private static String statuses(ReconciliationReport report) {
    return String.join(
        " ", report.totals().layers().stream().map(layer -> layer.status().name()).toList());
  }
}
