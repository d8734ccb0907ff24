package dev.tieout.engines;

import static dev.tieout.engines.Engine.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RowCountTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String MODE = "mode: row_count";

  @ParameterizedTest
  @MethodSource("dev.tieout.engines.Engine#pairings")
  void theDrillComparesTheKeysAlone(Engine source, Engine target) {
    Rig rig = RIGS.of(source, target);
    rig.source("code varchar(3), n int", "'a', 1", "'b', 2", "'c', 3", "'c', 4", "NULL, 5");
    rig.target("loaded date, ref varchar(3)", "NULL, 'a'", "NULL, 'B'", "NULL, 'c'");

    ReconciliationReport report =
        rig.everyWay(MODE, "key_columns: [code]", "column_mapping: {code: ref}");

    assertThat(Rig.rows(report))
        .containsExactly(
            "MISSING_IN_TARGET null",
            "MISSING_IN_SOURCE B",
            "MISSING_IN_TARGET b",
            "MISSING_IN_TARGET c");
    assertThat(List.of(report.source().count(), report.target().count())).containsExactly(5L, 3L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          40|40|absolute: 0|PASSED
          40|39|absolute: 0|MISMATCHED
          40|43|absolute: 3|WITHIN_THRESHOLD
          40|44|absolute: 3|MISMATCHED
          40|30|percentage: 0.25|WITHIN_THRESHOLD
          40|30|percentage: 0.25, percentage_mode: target|MISMATCHED
          35|45|percentage: 0.25, percentage_mode: symmetric|WITHIN_THRESHOLD
          35|46|percentage: 0.25, percentage_mode: symmetric|MISMATCHED
          0|1|percentage: 0.9|MISMATCHED
          """)
  void onlyADifferencePastTheThresholdIsDrilled(
      int source, int target, String threshold, Status status) {
    Rig rig = RIGS.any().source("id int").target("id int");
    rig.sql(Side.SOURCE, "INSERT INTO t FROM " + DUCKDB.series(source));
    rig.sql(Side.TARGET, "INSERT INTO t FROM " + DUCKDB.series(target));

    ReconciliationReport report =
        rig.reconcile(MODE, "key_columns: [id]", "row_count: {thresholds: {" + threshold + "}}");

    assertThat(report.status()).isEqualTo(status);
    assertThat(report.rows().sample())
        .hasSize(status == Status.MISMATCHED ? Math.abs(source - target) : 0);
  }

  @Test
  void equalCountsPassWhateverTheKeys() {
    Rig rig = RIGS.any().source("id int", "1", "2").target("id int", "3", "4");

    assertThat(rig.everyWay(MODE, "key_columns: [id]").status()).isEqualTo(Status.PASSED);
  }

  @Test
  void withNoKeyOnlyTheCountsAreGiven() {
    ReconciliationReport report =
        RIGS.any().source("a int", "1").target("b text, c text").reconcile(MODE);

    assertThat(report.status()).isEqualTo(Status.MISMATCHED);
    assertThat(report.rows().summary()).isNull();
  }
}
