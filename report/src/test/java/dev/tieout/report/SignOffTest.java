package dev.tieout.report;

import static dev.tieout.core.standing.Outcome.CLEARED;
import static dev.tieout.core.standing.Outcome.FAILED;
import static dev.tieout.core.standing.Outcome.MISMATCHED;
import static dev.tieout.core.standing.Outcome.MISSED;
import static dev.tieout.core.standing.Outcome.PASSED;
import static dev.tieout.core.standing.Outcome.STILL_OPEN;
import static dev.tieout.core.standing.Outcome.UNPROVEN;
import static dev.tieout.core.standing.Outcome.WITHIN_THRESHOLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.ChainVerifier;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Period;
import dev.tieout.report.html.Documents;
import dev.tieout.report.nights.SignOff;
import dev.tieout.report.nights.SignOff.Change;
import dev.tieout.report.nights.SignOffTally;
import dev.tieout.report.nights.Subject;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nights are days of March 2026, and the report is written on the 10th. */
class SignOffTest {
  private static final Instant NOW = Instant.parse("2026-03-10T01:00:00Z");

  private final List<StoredEntry> ledger = new ArrayList<>();
  private String notedHead;

  @Test
  void aNightPassesOnlyIfEveryRunOfItDid() throws IOException {
    ran(1, "passed", "passed");
    ran(2, "mismatched", "passed");
    ran(3, "passed", "mismatched");
    ran(5, "within_threshold", "passed");
    ran(6, "mismatched", "cancelled");
    ran(7, "passed", "failed");
    assertThat(nights(signOff(1, 8)))
        .containsExactly(PASSED, CLEARED, MISMATCHED, MISSED, CLEARED, MISMATCHED, FAILED, MISSED);
  }

  @Test
  void aMismatchIsOpenOnLaterNightsUntilAPassCoversIt() throws IOException {
    windowed(1, "mismatched", "01");
    windowed(2, "passed", "02");
    add(3, "cancelled", entry -> {});

    assertThat(nights(signOff(2, 4))).containsExactly(STILL_OPEN, STILL_OPEN, MISSED);
    assertThat(signOff(4, 4).tables().get(0).standing()).isEqualTo(MISMATCHED);
    assertThat(html(signOff(2, 2))).contains("0 of 1 table ended the period with a pass", "run r0");

    windowed(5, "passed", "01");
    ran(6, "within_threshold", "passed");
    assertThat(nights(signOff(5, 6))).containsExactly(CLEARED, WITHIN_THRESHOLD);
  }

  @Test
  void anEditInEntriesOfTheFirstReleaseRedefines() throws IOException {
    windowed(1, "mismatched", "01");
    add(2, "passed", entry -> entry.withObject("/definition/source").put("where", "shop = 7"));

    assertThat(nights(signOff(2, 2))).containsExactly(Outcome.REDEFINED);
  }

  @Test
  void aWatermarkThatFellBackCoversNothing() throws IOException {
    List<String> watermarks = List.of("100", "99", "100");
    for (int day = 1; day <= 3; day++) {
      String watermark = watermarks.get(day - 1);
      add(
          day,
          day == 1 ? "mismatched" : "passed",
          entry -> {
            entry.withObject("/definition/cutoff/apply_source").put("operator", "<=");
            entry.withObject("/report/cutoff").put("watermark", watermark);
          });
    }
    assertThat(nights(signOff(1, 3))).containsExactly(MISMATCHED, STILL_OPEN, CLEARED);
  }

  @Test
  void anEarlierRunThatEndsLaterClearsNothing() throws IOException {
    ran(1, "mismatched");
    add(1, "passed", entry -> entry.put("started_at", "2026-03-01T00:30:00Z"));

    assertThat(nights(signOff(1, 1))).containsExactly(MISMATCHED);
  }

  @Test
  void claimsEveryNightOnlyWhereNoneWasMissed() throws IOException {
    ran(8, "passed");
    ran(9, "passed");
    assertThat(nights(signOff(8, 31))).as("tonight is still to come").hasSize(2);
    assertThat(html(signOff(8, 31))).contains("The table passed on every night");
    assertThat(html(signOff(7, 9))).doesNotContain("every night.").contains("Not every night");
    assertThat(html(signOff(1, 7))).contains("no run of this suite").doesNotContain("passed on");
  }

  @Test
  void countsNothingFromTheDamageOn() throws IOException {
    for (int day = 1; day <= 5; day++) {
      ran(day, day == 4 ? "mismatched" : "passed");
    }
    ledger.set(3, new StoredEntry(ledger.get(3).text().replace("mismatched", "passed")));
    assertThat(nights(signOff(1, 5))).containsExactly(PASSED, PASSED, UNPROVEN, UNPROVEN, UNPROVEN);
    assertThat(html(signOff(1, 2)))
        .contains("The ledger is damaged", "entry 4 was edited")
        .doesNotContain("passed on every night");
  }

  @Test
  void provesNothingOfALedgerThatLacksTheNotedHead() throws IOException {
    ran(1, "passed");
    ran(2, "passed");
    notedHead = "0".repeat(64);
    assertThat(nights(signOff(1, 2))).containsOnly(UNPROVEN);
    notedHead = "a".repeat(64);
    assertThat(nights(signOff(1, 2))).containsOnly(UNPROVEN);
  }

  @Test
  void namesKilledRunsAndDroppedTablesAndIgnoresDeeperDrills() throws IOException {
    add(1, "passed", entry -> entry.withObject("/report/reconciliation").put("name", "dropped"));
    add(2, "mismatched", entry -> entry.put("reconciliations", 2));
    add(2, "passed", entry -> entry.putObject("parent").put("relation", "drill-deeper"));
    add(
        2,
        "passed",
        entry -> entry.putObject("parent").put("relation", "recheck").put("run_id", "r2"));
    add(2, "passed", entry -> entry.put("suite", "another"));
    SignOff signOff = signOff(2, 2);
    assertThat(nights(signOff)).containsExactly(MISMATCHED);
    assertThat(signOff.drillsLeftOut()).isEqualTo(2);
    assertThat(signOff.incompleteRuns()).isEqualTo(1);
    assertThat(signOff.checkedOnlyEarlier()).containsExactly("dropped");
  }

  @Test
  void claimsNoPassOverALaterDrillsMismatchOrAnUnfinishedRun() throws IOException {
    ran(1, "passed");
    add(2, "mismatched", entry -> entry.putObject("parent").put("relation", "drill-deeper"));
    add(3, "passed", entry -> entry.put("reconciliations", 2));

    assertThat(html(signOff(1, 2)))
        .contains("A drill after the last run found a mismatch in orders");
    assertThat(html(signOff(3, 3)))
        .contains("not every run was finished")
        .doesNotContain("A drill");
  }

  @Test
  void listsAChangeThatThePeriodsFirstRunBrought() throws IOException {
    defined(1, "{\"target\": {\"table\": \"old\"}}");
    defined(2, "{\"target\": {\"table\": \"new\"}}");

    assertThat(signOff(2, 2).tables().get(0).changes())
        .extracting(Change::before, Change::after)
        .containsExactly(tuple("old", "new"));
  }

  @Test
  void foldsAMovingWindowButNotOneThatWasCutShort() throws IOException {
    List<String> starts = List.of("02-01", "02-02", "02-03", "03-03", "03-04", "03-05");
    for (int day = 1; day <= starts.size(); day++) {
      String where = "at >= '2026-" + starts.get(day - 1) + "T02:00:00Z' AND id <= " + day * 99;
      defined(day, "{\"source\": {\"where\": " + Json.write(where) + "}}");
    }
    SignOff.Table table = signOff(1, 6).tables().get(0);
    assertThat(table.moves()).extracting(Change::times).containsExactly(2, 2);
    assertThat(table.changes()).singleElement().extracting(Change::first).isEqualTo(start(4));
  }

  @Test
  void listsEachOtherChangeAndNothingThatIsOnlyUnset() throws IOException {
    defined(1, "{\"row_count_threshold\": {\"absolute\": 1}}");
    defined(2, "{\"row_count_threshold\": {\"absolute\": 2}, \"accept\": [], \"confirm\": null}");
    defined(3, "{\"row_count_threshold\": {\"absolute\": 3}, \"accept\": [{\"reason\": \"F-1\"}]}");
    assertThat(signOff(1, 3).tables().get(0).changes())
        .extracting(Change::setting, Change::before, Change::after)
        .containsExactly(
            tuple("row_count_threshold.absolute", "1", "2"),
            tuple("accept", "", "reason: F-1"),
            tuple("row_count_threshold.absolute", "2", "3"));
  }

  @Test
  void noticesAConnectionThatLeadsToAnotherDatabase() throws IOException {
    add(1, "passed", entry -> entry.withObject("/report/target").put("address", "lake/prod"));
    ran(2, "failed");
    add(3, "passed", entry -> entry.withObject("/report/target").put("address", "shop/prod"));
    assertThat(signOff(1, 3).tables().get(0).changes())
        .extracting(Change::setting, Change::first)
        .containsExactly(tuple("target database", start(3)));
  }

  @Test
  void saysWhatWasLeftOutAndAcceptedAsText() throws IOException {
    defined(
        1,
        """
        {"source": {"where": "note <> '<script>'"}, "target": {"exclude_columns": ["_load*"]},
         "comparison": {"own": {"columns": [{"column": "fee", "tolerance": {"absolute": 0.0001}}]}}}
        """);
    assertThat(html(signOff(1, 1)))
        .contains("rows other than: note &lt;&gt; &#39;&lt;script&gt;&#39;", "_load*")
        .contains("column: fee; tolerance.absolute: 0.0001", "1 table with a filter")
        .doesNotContain("<script");
  }

  @Test
  void saysThatASideWasReadAsOfAnEarlierTime() throws IOException {
    for (int day = 1; day <= 3; day++) {
      defined(day, "{\"source\": {\"as_of\": \"" + start(day) + "\"}}");
    }
    assertThat(html(signOff(1, 3))).contains("changes after: " + start(3), "1 table with a filter");
    assertThat(signOff(1, 3).tables().get(0).changes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "01/03/2026, , a day like",
    "2026-03-01T06:00:00Z, , a day like",
    "2026-03-05, 2026-03-04, after the last night",
    "2026-03-11, , after the last night",
    "0001-01-01, , years ago"
  })
  void refusesAPeriodThatIsNotWholePastDays(String since, String until, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Period.parse(since, until, NOW))
        .withMessageContaining(message);
  }

  private void ran(int day, String... statuses) {
    for (String status : statuses) {
      add(day, status, entry -> {});
    }
  }

  private void windowed(int day, String status, String window) {
    add(
        day,
        status,
        entry ->
            entry.withObject("/definition/source").put("where", "day = '2026-03-" + window + "'"));
  }

  private void defined(int day, String definition) {
    add(day, "passed", entry -> entry.set("definition", Json.read(definition, JsonNode.class)));
  }

  private void add(int day, String status, Consumer<ObjectNode> change) {
    ObjectNode entry = Json.MAPPER.createObjectNode();
    entry.put("run_id", "r" + ledger.size()).put("suite", "nightly").put("reconciliations", 1);
    entry.put("submitted_by", "ci").put("version", "1").put("started_at", "" + start(day));
    entry.putObject("definition");
    entry.set("findings", Json.MAPPER.valueToTree(new FindingsDigest().finish()));
    entry.set("report", Json.MAPPER.valueToTree(Samples.report("orders", "{}")));
    entry.withObject("/report").put("status", status);
    change.accept(entry);
    Head head = ledger.isEmpty() ? Head.EMPTY : ledger.get(ledger.size() - 1).head();
    ledger.add(StoredEntry.after(head, Json.MAPPER.convertValue(entry, Entry.class)));
  }

  private SignOff signOff(int since, int until) throws IOException {
    Period period = Period.parse("" + day(since), "" + day(until), NOW);
    SignOffTally tally = new SignOffTally(new Subject("nightly", null), period);
    return tally.finish(
        ChainVerifier.verify(ledger.iterator(), (digest, link) -> {}, notedHead, tally),
        notedHead,
        NOW);
  }

  private static List<Outcome> nights(SignOff signOff) {
    return signOff.tables().get(0).nights().stream()
        .flatMap(each -> Collections.nCopies((int) each.length(), each.outcome()).stream())
        .toList();
  }

  private static String html(SignOff signOff) throws IOException {
    StringWriter out = new StringWriter();
    Documents.write(Json.read(Json.write(signOff), SignOff.class), "", out);
    return out.toString();
  }

  private static LocalDate day(int day) {
    return LocalDate.of(2026, 3, day);
  }

  private static Instant start(int day) {
    return Instant.parse(day(day) + "T02:00:00Z");
  }
}
