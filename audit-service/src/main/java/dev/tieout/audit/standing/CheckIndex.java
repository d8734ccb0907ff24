package dev.tieout.audit.standing;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.sql;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.audit.ledger.DatabaseLedger;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.standing.Check;
import dev.tieout.core.standing.Standing;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.logging.Log;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;

/** Keeps the table of checks up with the ledger, and notes in it what {@link Standing} ends. */
@Singleton
public class CheckIndex {
  @Inject DatabaseLedger ledger;
  @Inject Standings standings;

  /** After an upgrade this reads the whole ledger, once. A restart goes on where it stopped. */
  void catchUpAtStart(@Observes @Priority(Interceptor.Priority.APPLICATION) StartupEvent start) {
    for (int batches = 1; QuarkusTransaction.requiringNew().call(this::addNextBatch); batches++) {
      if (batches % 1000 == 1) {
        Log.info("indexing the ledger's entries for the standing of each table");
      }
    }
  }

  /** Call after each append. */
  public void catchUp() {
    Panache.flush();
    boolean more = true;
    while (more) {
      more = addNextBatch();
    }
  }

  private boolean addNextBatch() {
    Lock.RECORD.take();
    long done = sql(Long.class, "select sequence from standing_progress").getSingleResult();
    NavigableMap<Long, StoredEntry> batch = ledger.numberedAfter(done);
    // An edited entry proves nothing. Verifying the ledger names it.
    batch.forEach(
        (sequence, stored) -> {
          if (stored.isUnedited()) {
            add(sequence, stored);
          }
        });
    if (!batch.isEmpty()) {
      change("update standing_progress set sequence = ?1", batch.lastKey());
    }
    return batch.size() == DatabaseLedger.BATCH;
  }

  private void add(long sequence, StoredEntry stored) {
    Entry entry = stored.entry();
    ledger.index(sequence, EntrySummary.of(stored.head(), entry));
    if (isDrill(entry) || !entry.tellsOfTable()) {
      return;
    }
    Check check = Check.of(sequence, entry);
    add(entry.suite(), entry.report().reconciliation().name(), check);
    List<String> names = entry.edition() == null ? null : entry.edition().names();
    if (names != null) {
      Rosters.note(entry.suite(), names, entry.startedAt());
      Set<String> dropped = new HashSet<>(standings.troubled(entry.suite()));
      names.forEach(dropped::remove);
      dropped.forEach(name -> add(entry.suite(), name, check.withoutTheTable()));
    }
  }

  /** The check may have started before others that are there, so all from its start are redone. */
  private void add(String suite, String name, Check check) {
    change(
        "insert into ledger_check values (?1, ?2, ?3, ?4, ?5, nullif(?6, '/'), ?7)",
        suite,
        name,
        check.startedAt(),
        check.entry(),
        check.status().name(),
        check.showsTheSuite() ? requireNonNullElse(check.file(), "?") : "/",
        Json.write(check));
    int reopened =
        change(
            """
        update ledger_check set ended_at = null, ended_by = null, ended_as = null
        where suite = ?1 and reconciliation = ?2 and %s >= ?3"""
                .formatted(Standings.TROUBLE_UNTIL),
            suite,
            name,
            check.startedAt());
    if (reopened == 0) {
      return;
    }
    for (Standing.Ending ending :
        standings.since(suite, name, check.startedAt(), Standings.NO_END).endings()) {
      change(
          """
          update ledger_check set ended_at = ?5, ended_by = ?6, ended_as = nullif(?7, '')
          where (suite, reconciliation, started_at, sequence) = (?1, ?2, ?3, ?4)""",
          suite,
          name,
          ending.trouble().startedAt(),
          ending.trouble().entry(),
          ending.by().startedAt(),
          ending.by().runId(),
          ending.how() == null ? "" : ending.how().name());
    }
  }

  /** The first release's entries do not say that the run which they recheck was a drill. */
  private static boolean isDrill(Entry entry) {
    return entry.parent() != null
        && (entry.parent().drills()
            || sql(
                    Boolean.class,
                    "select exists (select from run where id = ?1 and of_drill)",
                    entry.runId())
                .getSingleResult());
  }
}
