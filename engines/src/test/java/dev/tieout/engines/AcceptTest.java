package dev.tieout.engines;

import static dev.tieout.engines.Rig.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceptTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final String KEY = "key_columns: [id]";
  private static final String COLUMNS = "id int, amount int, note text";
  private static final String ACCEPT =
      "accept: [{key: {ID: 4242}, columns: [Amount], reason: FIN-12, expires: 2999-01-31}]";

  private final Rig rig = RIGS.any().source(COLUMNS, "1, 1, 'a'", "4242, 1, 'a'");

  @Test
  void anAcceptedRowIsCountedApartAndKeptWithItsReason() {
    rig.target(COLUMNS, "1, 1, 'a'", "4242, 2, 'a'");
    ReconciliationReport report = rig.everyWay(KEY, ACCEPT);

    assertThat(report.status()).isEqualTo(Status.WITHIN_THRESHOLD);
    assertThat(report.rows().summary()).isEqualTo(new Summary(0, 0, 0, 0, 0, 1, 0, 0, false));
    assertThat(rows(report)).containsExactly("MODIFIED 4242 [amount]");
    assertThat(rig.findings).extracting(RowFinding::accepted).containsExactly("FIN-12");
    assertThat(report.warnings()).isEmpty();
    assertThat(report.rows().columnDifferences()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "another column | 1, 1, 'a'), (4242, 2, 'b' | 0",
        "another row    | 1, 2, 'a'), (4242, 2, 'a' | 1",
        "a duplicate    | 1, 1, 'a'), (4242, 2, 'a'), (4242, 2, 'a' | 1",
        "the row gone   | 1, 1, 'a' | 0"
      })
  void newDamageStillMismatches(String damage, String target, long accepted) {
    rig.target(COLUMNS, target);
    ReconciliationReport report = rig.reconcile(KEY, ACCEPT);

    assertThat(report.status()).isEqualTo(Status.MISMATCHED);
    assertThat(report.rows().summary().differences()).isEqualTo(1);
    assertThat(report.rows().summary().accepted()).isEqualTo(accepted);
    assertThat(rig.reconcile(Rig.definition("", KEY, ACCEPT), false).status())
        .isEqualTo(Status.MISMATCHED);
  }

  @Test
  void withoutColumnsAnEntryAcceptsOneMissingRowAndNoModifiedOne() {
    String accept = "accept: [{key: {id: 4242}, reason: purged}]";
    rig.target(COLUMNS, "1, 1, 'a'");
    assertThat(rig.reconcile(KEY, accept).status()).isEqualTo(Status.WITHIN_THRESHOLD);
    assertThat(rig.reconcile(Rig.definition("", KEY, accept), false).status())
        .isEqualTo(Status.WITHIN_THRESHOLD);

    rig.sql(Side.SOURCE, "INSERT INTO t VALUES (4242, 1, 'a')");
    assertThat(rig.reconcile(KEY, accept).rows().summary())
        .isEqualTo(new Summary(1, 0, 0, 0, 0, 1, 0, 0, false));

    rig.target(COLUMNS, "1, 1, 'a'", "4242, 1, 'a'", "4242, 2, 'a'");
    ReconciliationReport report = rig.reconcile(KEY, accept);
    assertThat(report.status()).isEqualTo(Status.MISMATCHED);
    assertThat(report.warnings()).anyMatch(text -> text.contains("list its columns"));
  }

  @Test
  void anExpiredEntryAcceptsNothingAndWarns() {
    rig.target(COLUMNS, "1, 1, 'a'", "4242, 2, 'a'");
    ReconciliationReport report = rig.reconcile(KEY, ACCEPT.replace("2999", "2020"));
    assertThat(report.status()).isEqualTo(Status.MISMATCHED);
    assertThat(report.warnings()).containsExactly("accept entry 1 (FIN-12) expired on 2020-01-31");
  }

  @Test
  void anUnusedEntryWarnsAndTheRunPasses() {
    rig.target(COLUMNS, "1, 1, 'a'", "4242, 1, 'a'");
    ReconciliationReport report = rig.reconcile(KEY, ACCEPT);
    assertThat(report.status()).isEqualTo(Status.PASSED);
    assertThat(report.warnings()).singleElement().asString().contains("(FIN-12) is unused");
    assertThat(rig.reconcile(KEY, ACCEPT.replace("Amount", "amuont")).warnings().get(0))
        .contains("no column amuont");
  }

  @Test
  void acceptedRowsDoNotCountTowardsMaxDifferences() {
    rig.target(COLUMNS, "1, 2, 'a'", "4242, 2, 'a'");
    assertThat(rig.reconcile(KEY, ACCEPT, "max_differences: 1").rows().summary())
        .isEqualTo(new Summary(0, 0, 1, 0, 0, 1, 0, 0, false));
  }

  @Test
  void keysAreWrittenAsPeopleWriteThem() {
    String columns = "n decimal(9, 2), seen timestamp, u uuid, flag boolean, none text, empty text";
    String uuid = "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11";
    rig.source(columns, "42, '2024-05-01 10:00:00', '" + uuid + "', true, NULL, ''")
        .target(columns);
    String entry =
        "accept: [{reason: r, key: {n: %s, seen: %s, u: %s, flag: true, none: null, empty: ''}}]";

    for (String time : List.of("2024-05-01 10:00:00", "2024-05-01T12:00+02:00")) {
      assertThat(rig.reconcile(entry.formatted("42", time, uuid)).rows().summary().accepted())
          .isOne();
    }
    assertThat(rig.reconcile(entry.formatted("42.001", "2024-05-01 10:00", uuid)).status())
        .isEqualTo(Status.MISMATCHED);
  }

  @Test
  void underCountOnlyNeitherTheReportNorTheLedgerHoldsTheKey() {
    rig.target(COLUMNS, "1, 1, 'a'", "4242, 2, 'a'");
    Reconciliation definition = Rig.definition("", KEY, ACCEPT, "reporting: {level: count_only}");
    ReconciliationReport report = rig.reconcile(definition, true);

    assertThat(report.rows().summary().accepted()).isOne();
    assertThat(Json.write(List.of(report, Entry.definitionOf(definition)))).doesNotContain("4242");
  }
}
