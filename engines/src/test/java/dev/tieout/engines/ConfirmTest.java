package dev.tieout.engines;

import static dev.tieout.core.side.Side.SOURCE;
import static dev.tieout.core.side.Side.TARGET;
import static dev.tieout.engines.Rig.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The rig does not wait: what happens in each wait is scripted. */
class ConfirmTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";
  private static final String CONFIRM = "confirm: {after: 30s, attempts: 2}";
  private static final String COLUMNS = "id int, n int, note varchar(10)";

  private final Rig rig = RIGS.any();

  @AfterEach
  void forgetTheScript() {
    rig.beforeAttempt = attempt -> {};
  }

  @Test
  void lateInsertsUpdatesAndDeletesCatchUpAndPass() {
    rig.source(COLUMNS, "1, 2, 'a'", "2, 1, 'a'", "4, 1, 'a'")
        .target(COLUMNS, "1, 1, 'a'", "3, 1, 'a'", "4, 1, 'a'");
    rig.beforeAttempt =
        attempt ->
            rig.sql(
                TARGET,
                List.of(
                        "UPDATE t SET n = 2 WHERE id = 1",
                        "INSERT INTO t VALUES (2, 1, 'a')",
                        "DELETE FROM t WHERE id = 3")
                    .get(attempt));

    ReconciliationReport report = rig.reconcile(KEY, CONFIRM);

    assertThat(report.status()).isEqualTo(Status.PASSED);
    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 0, 0, 0, 0, 0, 3, 0, false));
    assertThat(report.rows().sample()).isEmpty();
    assertThat(report.rows().segments()).isEmpty();
    assertThat(report.rows().columnDifferences()).isEmpty();
    assertThat(report.rows().sql()).isNull();
  }

  @Test
  void rowsThatStayWrongAreReportedAsWithoutConfirm() {
    rig.source(COLUMNS, "1, 1, 'a'", "2, 1, 'a'", "2, 1, 'b'", "2, 1, 'c'", "NULL, 1, 'a'")
        .target(COLUMNS, "1, 1, 'A'", "3, 1, 'a'", "3, 1, 'a'");
    assertThat(rig.everyWay(KEY, CONFIRM))
        .usingRecursiveComparison()
        .ignoringFields("source", "target")
        .isEqualTo(rig.reconcile(KEY));
  }

  @Test
  void aRowWhoseSourceKeepsChangingIsUnsettled() {
    hotRow("1, 0, 'a'");
    ReconciliationReport report = rig.reconcile(KEY, CONFIRM);

    assertThat(report.status()).isEqualTo(Status.WITHIN_THRESHOLD);
    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 0, 0, 0, 0, 0, 0, 1, false));
    assertThat(report.warnings()).singleElement().asString().contains("1 row is unsettled");
  }

  @Test
  void aSourceThatRestsForOneWaitExcusesNothing() {
    for (int restful : List.of(1, 2)) {
      hotRow("1, 0, 'a'");
      rig.beforeAttempt =
          attempt -> rig.sql(SOURCE, "UPDATE t SET n = n + " + (attempt == restful ? 0 : 1));
      assertThat(rows(rig.reconcile(KEY, CONFIRM))).containsExactly("MODIFIED 1 [n]");
    }
  }

  @Test
  void aChangingRowDoesNotExcuseWhatStaysWrongInIt() {
    hotRow("1, 0, 'wrong'");
    assertThat(rows(rig.reconcile(KEY, CONFIRM))).containsExactly("MODIFIED 1 [n, note]");

    hotRow();
    assertThat(rows(rig.reconcile(KEY, CONFIRM))).containsExactly("MISSING_IN_TARGET 1");

    hotRow("1, 0, 'a'", "1, 0, 'a'");
    assertThat(rig.reconcile(KEY, CONFIRM).rows().summary().differences()).isEqualTo(2);
  }

  @Test
  void theCutoffDoesNotHideAKeyThatIsReadAgain() {
    rig.source(COLUMNS, "1, 9, 'new'", "2, 5, 'a'", "3, 9, 'new'")
        .target(COLUMNS, "1, 1, 'old'", "2, 5, 'a'", "3, 1, 'old'");
    rig.beforeAttempt = attempt -> rig.sql(TARGET, "UPDATE t SET n = 9, note = 'new' WHERE id = 1");

    ReconciliationReport report =
        rig.reconcile(KEY, "confirm: {attempts: 1}", "cutoff: {column: n}");

    assertThat(report.rows().summary().caughtUp()).isEqualTo(1);
    assertThat(rows(report)).containsExactly("MODIFIED 3 [n, note]");
  }

  @Test
  void acceptedRowsAreCountedOnceAndNeedNoWait() {
    String accept = "accept: [{key: {id: 1}, columns: [note], reason: known}]";
    rig.source(COLUMNS, "1, 1, 'a'", "2, 1, 'a'").target(COLUMNS, "1, 1, 'b'", "2, 0, 'a'");
    rig.beforeAttempt = attempt -> rig.sql(TARGET, "UPDATE t SET n = " + attempt / 2);
    ReconciliationReport report = rig.reconcile(KEY, CONFIRM, accept);
    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 0, 0, 0, 0, 1, 1, 0, false));
    assertThat(report.rows().sample()).extracting(RowFinding::accepted).containsExactly("known");
    assertThat(report.warnings()).isEmpty();

    rig.beforeAttempt = attempt -> rig.sql(TARGET, "DROP TABLE t");
    assertThat(rig.reconcile(KEY, CONFIRM, accept).status()).isEqualTo(Status.WITHIN_THRESHOLD);
  }

  @Test
  void aRereadThatFailsFailsTheReconciliation() {
    rig.source(COLUMNS, "1, 1, 'a'").target(COLUMNS);
    rig.beforeAttempt = attempt -> rig.sql(TARGET, "DROP TABLE t");
    assertThat(rig.reconcile(KEY, CONFIRM).status()).isEqualTo(Status.FAILED);
  }

  @Test
  void neitherNoDrillNorMaxDifferencesStopsAtRowsThatCatchUp() {
    for (boolean drill : List.of(true, false)) {
      rig.source(COLUMNS, "1, 1, 'a'", "2, 1, 'a'").target(COLUMNS);
      rig.beforeAttempt = attempt -> rig.target(COLUMNS, "1, 1, 'a'", "2, 1, 'a'");
      Reconciliation definition = Rig.definition("", KEY, CONFIRM, "max_differences: 1");
      assertThat(rig.reconcile(definition, drill).status()).isEqualTo(Status.PASSED);

      rig.target(COLUMNS).beforeAttempt = attempt -> {};
      assertThat(rig.reconcile(definition, drill).status()).isEqualTo(Status.MISMATCHED);
    }
  }

  @Test
  void countOnlyConfirmsWithoutShowingAKey() {
    rig.source(COLUMNS, "77701, 1, 'a'", "77702, 1, 'a'", "77703, 1, 'a'").target(COLUMNS);
    rig.beforeAttempt = attempt -> rig.target(COLUMNS, "77701, 1, 'a'");

    ReconciliationReport report = rig.reconcile(KEY, CONFIRM, "reporting: {level: count_only}");

    assertThat(report.rows().summary()).isEqualTo(new Summary(2, 0, 0, 0, 0, 0, 1, 0, false));
    assertThat(Json.write(report)).doesNotContain("7770");
    assertThat(rig.findings).isEmpty();
  }

  @Test
  void manyRowsAreReadAgainInBatchesUpToALimit() {
    rig.source("id bigint").target("id bigint").sql(SOURCE, "INSERT INTO t FROM range(12000)");
    rig.beforeAttempt =
        attempt -> rig.target("id bigint").sql(TARGET, "INSERT INTO t FROM range(11999)");
    assertThat(rig.reconcile(KEY, CONFIRM).rows().summary())
        .isEqualTo(new Summary(1, 0, 0, 0, 0, 0, 11_999, 0, false));

    rig.target("id bigint").sql(SOURCE, "INSERT INTO t FROM range(12000, 100001)");
    ReconciliationReport report = rig.reconcile(KEY, CONFIRM);
    assertThat(report.rows().summary()).isEqualTo(new Summary(100_001, 0, 0, 0, false));
    assertThat(report.warnings()).anyMatch(text -> text.contains("more than 100000 rows differ"));
  }

  @Test
  void withNoKeyOrInAModeOfTotalsItWarnsAndExcusesNothing() {
    rig.source(COLUMNS, "1, 1, 'a'").target(COLUMNS);
    rig.beforeAttempt = attempt -> rig.target(COLUMNS, "1, 1, 'a'");
    for (String keys : List.of("mode: row_checksum", KEY + "\nmode: row_count")) {
      ReconciliationReport report = rig.reconcile(keys, CONFIRM);
      assertThat(report.status()).isEqualTo(Status.MISMATCHED);
      assertThat(report.warnings()).anyMatch(text -> text.matches(".*confirm.*is ignored.*"));
    }
  }

  private void hotRow(String... inTarget) {
    rig.source(COLUMNS, "1, 1, 'a'").target(COLUMNS, inTarget);
    rig.beforeAttempt =
        attempt -> rig.sql(SOURCE, "UPDATE t SET n = n + 1").sql(TARGET, "UPDATE t SET n = n + 1");
  }

  @Test
  void aTargetThatNeverChangesIsNotCatchingUp() {
    hotRow("1, 0, 'a'");
    rig.beforeAttempt = attempt -> rig.sql(SOURCE, "UPDATE t SET n = n + 1");

    assertThat(rows(rig.reconcile(KEY, CONFIRM))).containsExactly("MODIFIED 1 [n]");
  }

  @Test
  void aKeyThatTheLookupMissesHasNotCaughtUp() {
    rig.source(COLUMNS, "1, 1, 'a'").target(COLUMNS, "1, 2, 'a'");

    ReconciliationReport report =
        rig.reconcile(Rig.definition("", KEY, CONFIRM), true, rig.answering("readKeys", null));

    assertThat(rows(report)).containsExactly("MODIFIED 1 [n]");
  }

  @Test
  void rowsThatLostDigitsAreCountedOnce() {
    Rig pair =
        RIGS.of(Engine.DUCKDB, Engine.POSTGRES)
            .source("id int, n decimal(9,3)", "1, 1.001", "2, 2")
            .target("id int, n numeric(9,2)", "1, 1", "2, 3");

    for (String verdict : List.of("within_threshold", "mismatched")) {
      assertThat(
              pair.reconcile(KEY, CONFIRM, "comparison: {lost_digits: " + verdict + "}").warnings())
          .singleElement()
          .asString()
          .contains("lost digits in 1 row:");
    }
  }
}
