package dev.tieout.audit.standing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.FindingsDigest;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.standing.Check;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Period;
import dev.tieout.core.standing.Standing;
import dev.tieout.core.standing.Standing.Night;
import dev.tieout.report.nights.Nights;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Entries are made here, so that they can start on any night and end in any order. */
@QuarkusTest
class StandingsTest {
  private static final LocalDate FIRST = LocalDate.of(2026, 3, 1);

  @Inject DatabaseLedger ledger;
  @Inject CheckIndex checks;
  @Inject Standings standings;

  private final String suite = UUID.randomUUID().toString();
  private final List<StoredEntry> stored = new ArrayList<>();

  @Test
  void aMismatchKeepsItsCountAndLinkAcrossMidnightUntilItIsCovered() {
    String found = add("orders", hour(23), "mismatched", "a", entry -> {});
    add("orders", hour(25), "cancelled", "a", StandingsTest::recheck);
    add("orders", hour(26), "passed", "b", entry -> {});
    add("orders", hour(22), "passed", "a", entry -> {});

    assertThat(table(0, 1).nights())
        .extracting(Night::outcome, Night::runId, Night::differences)
        .containsExactly(
            tuple(Outcome.MISMATCHED, found, 5L), tuple(Outcome.STILL_OPEN, found, 5L));
    assertThat(
            QuarkusTransaction.requiringNew()
                .call(() -> standings.count(suite, FIRST.plusYears(1))))
        .isEqualTo(Map.of(Outcome.MISMATCHED, 1L));

    add("orders", hour(49), "passed", "a", StandingsTest::recheck);
    assertThat(table(1, 2).standing()).isEqualTo(Outcome.CLEARED);
    assertThat(table(1, 1).standing()).as("as it stood then").isEqualTo(Outcome.MISMATCHED);
    assertThat(table(1, 4).standing()).isEqualTo(Outcome.MISSED);
  }

  @Test
  void theGridAgreesWithTheWholeHistoryWhateverOrderRunsEndIn() {
    Random random = new Random(14);
    List<String> statuses =
        List.of("passed", "passed", "passed", "mismatched", "failed", "cancelled");
    for (int run = 0; run < 240; run++) {
      int kind = random.nextInt(8);
      add(
          "t" + random.nextInt(6),
          hour(random.nextInt(24 * 12)),
          statuses.get(random.nextInt(6)),
          "w" + random.nextInt(4),
          entry -> {
            switch (kind) {
              case 0 -> recheck(entry);
              case 1 -> entry.putObject("edition").put("draft", true);
              case 2 -> entry.withObject("/edition").put("file", "copy.yaml");
              case 3 -> entry.withObject("/edition/wording").put("rows", "edited");
              case 4 -> entry.remove("edition");
              default -> {}
            }
          });
    }

    for (int since = 0; since < 12; since++) {
      LocalDate first = FIRST.plusDays(since);
      LocalDate last = first.plusDays(2);
      for (Nights.Table table : standings.nights(suite, first, last).tables()) {
        Standing whole =
            Standing.of(
                stored.stream()
                    .filter(
                        each ->
                            each.summary().reconciliation().equals(table.name())
                                && !Period.nightOf(each.entry().startedAt()).isAfter(last))
                    .map(each -> Check.of(each.head().sequence(), each.entry()))
                    .toList());
        assertThat(table.open()).isEqualTo(whole.open());
        assertThat(table.nights())
            .isEqualTo(
                whole.nights().stream().filter(night -> !night.night().isBefore(first)).toList());
      }
    }
    assertThat(
            standings.nights(suite, FIRST, FIRST.plusDays(12)).tables().stream()
                .flatMap(table -> table.nights().stream())
                .map(Night::outcome))
        .contains(Outcome.CLEARED, Outcome.REDEFINED, Outcome.STILL_OPEN, Outcome.FAILED);
  }

  @Test
  void hasWhatTheFirstReleaseStored() {
    LocalDate night = LocalDate.of(2026, 12, 25);

    assertThat(standings.nights("stored", night, night).tables())
        .extracting(Nights.Table::name, Nights.Table::standing)
        .containsExactly(
            tuple("broken", Outcome.FAILED),
            tuple("changed", Outcome.MISMATCHED),
            tuple("same", Outcome.PASSED));
  }

  private Nights.Table table(int since, int until) {
    return standings.nights(suite, FIRST.plusDays(since), FIRST.plusDays(until)).tables().get(0);
  }

  private String add(
      String name, Instant start, String status, String window, Consumer<ObjectNode> change) {
    String runId = UUID.randomUUID().toString();
    ObjectNode entry =
        Json.read(
            """
        {"run_id": "%s", "suite": "%s", "reconciliations": 1, "started_at": "%s",
         "definition": {"source": {"where": "day = '%s'"}},
         "edition": {"wording": {"tables": "t", "rows": "r", "columns": "c", "leniency": "l"}},
         "report": {"reconciliation": {"name": "%s", "mode": "row_checksum", "columns": ["id"]},
                    "status": "%s", "summary": {"modified": 5}, "levels": [],
                    "source": {"connection": "shop", "table": "made"},
                    "target": {"connection": "lake", "table": "made"}}}"""
                .formatted(runId, suite, start, window, name, status),
            ObjectNode.class);
    entry.set("findings", Json.MAPPER.valueToTree(new FindingsDigest().finish()));
    change.accept(entry);
    QuarkusTransaction.requiringNew()
        .run(
            () -> {
              Lock.RECORD.take();
              long sequence =
                  ledger.append(Json.MAPPER.convertValue(entry, Entry.class)).sequence();
              checks.catchUp();
              stored.add(ledger.numberedAfter(sequence - 1).get(sequence));
            });
    return runId;
  }

  private static void recheck(ObjectNode entry) {
    entry.remove("edition");
    entry.putObject("parent").put("relation", "recheck").put("run_id", "earlier");
  }

  private static Instant hour(int hours) {
    return FIRST.atStartOfDay(ZoneOffset.UTC).plusHours(hours).toInstant();
  }
}
