package dev.tieout.audit.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.audit.Outside;
import dev.tieout.audit.Recording;
import dev.tieout.audit.store.Lock;
import dev.tieout.audit.store.Statements;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.Verification;
import dev.tieout.core.ledger.Verification.Kind;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ledger starts with the three entries of {@code ledger-format-1.sql}. */
@QuarkusTest
class LedgerTest {
  private static final String STORED_RUN = "bd01d404-04ab-4e4c-9578-1e3a71572669";
  private static final String STORED_HEAD =
      "030e6b41eae06d098381b159504114ee5d036bcb30c7ab61d4707f4157eeab3f";
  private static final List<String> TABLES =
      List.of("ledger_entry", "ledger_table", "ledger_finding");

  @Inject Outside outside;
  @Inject DatabaseLedger ledger;

  @Test
  void opensAndExtendsWhatTheFirstReleaseStored() throws IOException {
    outside.complete(Recording.at("with_keys"));

    Verification verification = LedgerCheck.verify(STORED_HEAD);
    assertThat(verification.intact()).isTrue();
    assertThat(verification.entries()).isGreaterThan(3);
    assertThat(outside.json("/api/v1/runs/" + STORED_RUN).findValuesAsText("status"))
        .containsExactly("failed", "mismatched", "passed", "failed");
    assertThat(outside.json("/api/v1/runs/" + STORED_RUN + "/rows").findValuesAsText("id"))
        .containsExactly("2", "3");
  }

  @Test
  void listsTheDifferingRowsOfWhatTheFirstReleaseStored() {
    assertThat(
            outside
                .json("/internal/overview/run?id=" + STORED_RUN)
                .get("verdicts")
                .findValuesAsText("differences"))
        .containsExactly("null", "2", "null");
  }

  @ParameterizedTest
  @CsvSource({
    "table=orders, changed same",
    "table=PUBLIC.Orders_Copy, changed",
    "table=orders&status=passed, same",
    "reconciliation=broken, broken",
    "since=2026-12-25&until=2026-12-25, changed same broken",
    "until=2001-01-01, ''",
    "since=2999-01-01T00:00:00Z, ''"
  })
  void findsEntriesByTableAndDate(String query, String names) {
    assertThat(
            outside.json("/api/v1/ledger?suite=stored&" + query).findValuesAsText("reconciliation"))
        .containsExactlyInAnyOrder(names.isEmpty() ? new String[0] : names.split(" "));
  }

  @Test
  void pagesNewestFirst() {
    String search = "/api/v1/ledger?limit=2&run_id=" + STORED_RUN;
    var first = outside.json(search);
    var second = outside.json(search + "&cursor=" + first.get("next").asText());

    assertThat(first.findValuesAsText("sequence")).containsExactly("3", "2");
    assertThat(second.findValuesAsText("sequence")).containsExactly("1");
    assertThat(second.get("next").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "UPDATE ledger_entry SET status = 'passed'",
    "UPDATE ledger_finding SET lines = ''",
    "DELETE FROM ledger_entry",
    "DELETE FROM ledger_table",
    "TRUNCATE ledger_entry",
    "TRUNCATE ledger_finding"
  })
  void theDatabaseRefusesEveryChange(String statement) {
    assertThatRuntimeException()
        .isThrownBy(() -> QuarkusTransaction.requiringNew().run(() -> execute(statement)))
        .withMessageContaining("append-only");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "UPDATE ledger_entry SET entry = replace(entry, 'local', 'other') WHERE sequence = 2|EDITED",
        "UPDATE ledger_entry SET status = 'cancelled' WHERE sequence = 2|EDITED",
        "UPDATE ledger_entry SET differences = 0 WHERE differences > 0|EDITED",
        "UPDATE ledger_entry SET run_id = 'other' WHERE sequence = 3|EDITED",
        "UPDATE ledger_entry SET position = 9 WHERE sequence = 3|EDITED",
        "UPDATE ledger_entry SET suite = 'other' WHERE sequence = 2|EDITED",
        "UPDATE ledger_entry SET reconciliation = 'other' WHERE sequence = 2|EDITED",
        "UPDATE ledger_entry SET started_at = started_at + '1 us' WHERE sequence = 2|EDITED",
        "UPDATE ledger_entry SET coverage = '{}' WHERE sequence = 2|EDITED",
        "DELETE FROM ledger_table WHERE name = 'orders'|EDITED",
        "DELETE FROM ledger_entry WHERE sequence = 2|REMOVED",
        "UPDATE ledger_entry SET sequence = 0 WHERE sequence = 2|EDITED",
        "DELETE FROM ledger_entry WHERE sequence > 2|HEAD_NOT_FOUND",
        "UPDATE ledger_finding SET lines = replace(lines, '2', '7')|FINDINGS_ALTERED",
        "DELETE FROM ledger_finding|FINDINGS_ALTERED",
        "INSERT INTO ledger_finding VALUES ('" + STORED_RUN + "', 1, 9, '{}')|FINDINGS_ALTERED"
      })
  void verifyingShowsWhatAnOwnerDidWithTheTriggersOff(String statement, Kind damage)
      throws IOException {
    QuarkusTransaction.begin();
    try {
      TABLES.forEach(table -> execute("ALTER TABLE " + table + " DISABLE TRIGGER append_only"));
      execute(statement);

      assertThat(LedgerCheck.verify(STORED_HEAD).damage().kind()).isEqualTo(damage);
    } finally {
      QuarkusTransaction.rollback();
    }
  }

  @Test
  void verifiesManyEntriesLongOnesAndLongFindings() throws IOException {
    QuarkusTransaction.begin();
    try {
      Lock.RECORD.take();
      long before = ledger.lastSequence();
      for (int number = 0; number < 300; number++) {
        append("copy-" + number, number < 4 ? 1_500_000 : 1, number == 280 ? 50_000 : 1);
      }
      Panache.flush();

      assertThat(LedgerRow.after(before)).as("a batch is bounded in bytes").hasSize(2);
      Verification verification = LedgerCheck.verify(STORED_HEAD);
      assertThat(verification.intact()).isTrue();
      assertThat(verification.entries()).isEqualTo(before + 300);

      execute("ALTER TABLE ledger_finding DISABLE TRIGGER append_only");
      execute("DELETE FROM ledger_finding WHERE run_id = 'copy-280' AND number = 1");
      verification = LedgerCheck.verify(STORED_HEAD);
      assertThat(verification.damage().kind()).isEqualTo(Kind.FINDINGS_ALTERED);
      assertThat(verification.entries()).isEqualTo(before + 280);
    } finally {
      QuarkusTransaction.rollback();
    }
  }

  /** A copy of a stored entry, made longer by so many characters, with two chunks of findings. */
  private void append(String runId, int padding, int linesInAChunk) throws IOException {
    FindingsDigest digest = new FindingsDigest();
    for (int number = 0; number < 2; number++) {
      String lines = ("\"é" + number + "\"\n").repeat(linesInAChunk);
      digest.write(lines.getBytes(UTF_8));
      Statements.change("insert into ledger_finding values (?1, 0, ?2, ?3)", runId, number, lines);
    }
    ObjectNode copy = Json.MAPPER.valueToTree(ledger.entry(STORED_RUN, 0).orElseThrow());
    copy.put("run_id", runId).put("submitted_by", "x".repeat(padding));
    copy.set("findings", Json.MAPPER.valueToTree(digest.finish()));
    ledger.append(Json.MAPPER.treeToValue(copy, Entry.class));
  }

  private static void execute(String statement) {
    Panache.getSession().createNativeMutationQuery(statement).executeUpdate();
  }
}
