package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowRulesTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";

  private final Rig rig = RIGS.any();

  @Test
  void leftoversUnderOneKeyPairInTheOrderOfTheirText() {
    rig.source("id int, n int", "4, 9", "4, 10", "4, 5", "4, 5", "4, 99");
    rig.target("id int, n int", "4, 5", "4, 5", "4, 70", "4, 8");

    ReconciliationReport report =
        rig.everyWay(KEY, "reporting: {level: detailed, consent_acknowledged: true}");

    assertThat(report.rows().summary()).isEqualTo(new Summary(1, 0, 2, 0, false));
    assertThat(report.rows().sample().subList(0, 2))
        .extracting(row -> row.values().get("n"))
        .containsExactly(new RowFinding.Values("10", "70"), new RowFinding.Values("9", "8"));
  }

  @Test
  void onlyDuplicatesThatDifferWarn() {
    rig.source("id int, n int", "1, 0", "1, 0", "2, 0").target("id int, n int", "1, 0", "1, 0");
    assertThat(rig.everyWay(KEY).warnings()).isEmpty();

    rig.target("id int, n int", "1, 0", "2, 0");
    ReconciliationReport report = rig.everyWay(KEY);

    assertThat(Rig.rows(report)).containsExactly("MISSING_IN_TARGET 1");
    assertThat(report.warnings()).singleElement().asString().contains("not unique");
  }

  @Test
  void withNoKeyAChangedRowIsMissingOnEachSide() {
    rig.source("a int, b text", "1, 'x'", "1, 'x'", "NULL, NULL");
    rig.target("a int, b text", "1, 'y'", "NULL, NULL");

    ReconciliationReport report = rig.everyWay();

    assertThat(Rig.rows(report))
        .containsExactly("MISSING_IN_TARGET 1|x x2", "MISSING_IN_SOURCE 1|y");
    assertThat(report.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal(9,2)|absolute: 0.3|0.1|0.4|WITHIN_THRESHOLD
          decimal(9,2)|absolute: 0.3|0.1|-0.21|MISMATCHED
          float8|absolute: 0.3|0.1|0.4|WITHIN_THRESHOLD
          int|absolute: 2|5|3|WITHIN_THRESHOLD
          int|absolute: 2|5|5|PASSED
          int|absolute: 2|0|NULL|MISMATCHED
          float8|absolute: 2|0|CAST('NaN' AS float8)|MISMATCHED
          int|percentage: 0.25|-80|-100|WITHIN_THRESHOLD
          int|percentage: 0.25|-80|-101|MISMATCHED
          int|percentage: 0.25|0|1|MISMATCHED
          int|percentage: 0.25, percentage_mode: target|80|60|MISMATCHED
          int|percentage: 0.25, absolute: 1|0|1|WITHIN_THRESHOLD
          """)
  void aToleranceAcceptsUpToItsLimit(
      String type, String tolerance, String source, String target, Status status) {
    rig.source("id int, n " + type, "1, " + source).target("id int, n " + type, "1, " + target);

    ReconciliationReport report =
        rig.everyWay(KEY, "comparison: {columns: [{column: n, tolerance: {" + tolerance + "}}]}");

    assertThat(report.status()).isEqualTo(status);
    assertThat(report.rows().sample()).hasSize(status == Status.MISMATCHED ? 1 : 0);
  }

  @Test
  void aToleratedColumnIsNotNamedInARowThatDiffersElsewhere() {
    rig.source("id int, n int, s text", "1, 5, 'a'", "2, 5, 'a'");
    rig.target("id int, n int, s text", "1, 6, 'a'", "2, 6, 'b'");

    ReconciliationReport report =
        rig.everyWay(KEY, "comparison: {columns: [{column: n, tolerance: {absolute: 1}}]}");

    assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [s]");
    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 0, 1, 1, false));
  }

  @ParameterizedTest
  @CsvSource({"int, [n], it is a key", "int, [], no key", "text, [id], not a number"})
  void aToleranceThatCannotApplyWarns(String type, String key, String reason) {
    rig.source("id int, n " + type, "1, 5").target("id int, n " + type, "1, 6");

    ReconciliationReport report =
        rig.reconcile(
            "key_columns: " + key,
            "comparison: {columns: [{column: n, tolerance: {absolute: 9}}]}");

    assertThat(report.status()).isEqualTo(Status.MISMATCHED);
    assertThat(report.warnings()).singleElement().asString().contains(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"row_checksum", "row_count", "aggregate", "parity"})
  void everyModeWarnsOfEmptySidesAndKeepsMinRows(String name) {
    String mode = "mode: " + name + "\naggregate: {measures: [{column: id, function: SUM}]}";
    rig.source("id int").target("id int");
    ReconciliationReport empty = rig.reconcile(KEY, mode);
    assertThat(empty.status()).isEqualTo(Status.PASSED);
    assertThat(empty.warnings()).contains("both sides are empty");

    rig.source("id int", "1", "2").target("id int", "1", "2", "3");

    assertThat(rig.reconcile(KEY, mode, "min_rows: 2").status()).isEqualTo(Status.MISMATCHED);
    assertThat(rig.reconcile(KEY, mode, "min_rows: 3").error())
        .isEqualTo("the source has 2 rows, and min_rows is 3");
  }

  @ParameterizedTest
  @CsvSource({
    "row_count, PASSED, MISMATCHED, PASSED",
    "aggregate, MISMATCHED, MISMATCHED, PASSED",
    "row_checksum, MISMATCHED, MISMATCHED, MISMATCHED"
  })
  void eachModeCatchesWhatItCompares(String name, Status changed, Status lost, Status swapped) {
    String mode = "mode: " + name + "\naggregate: {measures: [{column: n, function: SUM}]}";
    rig.source("id int, n int", "1, 3", "2, 4");

    assertThat(rig.target("id int, n int", "1, 3", "2, 5").reconcile(mode).status())
        .isEqualTo(changed);
    assertThat(rig.target("id int, n int", "1, 3").reconcile(mode).status()).isEqualTo(lost);
    assertThat(rig.target("id int, n int", "1, 4", "2, 3").reconcile(mode).status())
        .isEqualTo(swapped);
  }
}
