package dev.tieout.audit.ledger;

import static dev.tieout.audit.store.Statements.change;
import static dev.tieout.audit.store.Statements.hql;
import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.audit.store.Conditions;
import dev.tieout.audit.store.Lock;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.Head;
import dev.tieout.core.ledger.LedgerQuery;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.messages.Refusal;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The hash-chained record of verdicts, in PostgreSQL. */
@Singleton
public class DatabaseLedger {
  /** How many entries to hold at once. One can be megabytes long. */
  public static final int BATCH = 16;

  /** Where a reconciliation's entry stands in its run. */
  public record Place(int position, String reconciliation) {}

  record Line(long sequence, String entry) {}

  /** Call while holding {@link Lock#RECORD}. */
  public EntrySummary append(Entry entry) {
    LedgerEntry last = LedgerEntry.findAll(Sort.descending("sequence")).firstResult();
    StoredEntry stored =
        StoredEntry.after(last == null ? Head.EMPTY : last.stored().link().head(), entry);
    EntrySummary summary = EntrySummary.of(stored.head(), entry);
    new LedgerEntry(stored, summary, entry.position()).persist();
    return summary;
  }

  @Transactional
  public Optional<Entry> entry(String runId, int position) {
    return LedgerEntry.<LedgerEntry>find("runId = ?1 and position = ?2", runId, position)
        .firstResultOptional()
        .map(found -> found.stored().entry());
  }

  /** The next few entries, as they are stored, by the numbers that they are stored under. */
  @Transactional
  public NavigableMap<Long, StoredEntry> numberedAfter(long sequence) {
    NavigableMap<Long, StoredEntry> entries = new TreeMap<>();
    sql(
            Line.class,
            "select sequence, entry from ledger_entry where sequence > ?1 order by 1",
            sequence)
        .setMaxResults(BATCH)
        .list()
        .forEach(line -> entries.put(line.sequence(), new StoredEntry(line.entry())));
    return entries;
  }

  /** Adds the table names that find an entry now, and did not when it was stored. */
  public void index(long sequence, EntrySummary entry) {
    change(
        "insert into ledger_table select unnest(cast(?1 as text[])), ?2 on conflict do nothing",
        entry.tableNames().toArray(String[]::new),
        sequence);
  }

  @Transactional
  public long lastSequence() {
    return sql(Long.class, "select coalesce(max(sequence), 0) from ledger_entry").getSingleResult();
  }

  @Transactional
  public LedgerFindings findings(long sequence) {
    return LedgerEntry.<LedgerEntry>findByIdOptional(sequence)
        .map(entry -> new LedgerFindings(entry.runId, entry.position))
        .orElseThrow(() -> new Refusal(404, "the ledger has no entry " + sequence));
  }

  /** The run's reconciliations that have ended, in the suite's order. */
  @Transactional
  public List<Place> places(String runId) {
    return hql(
            Place.class,
            "select e.position, e.reconciliation from LedgerEntry e where e.runId = ?1 order by 1",
            runId)
        .list();
  }

  /** The newest entries that match and are numbered below {@code before}. */
  @Transactional
  public EntryPage search(LedgerQuery query, long before, int limit) {
    List<Long> found = sequences(query, before, limit + 1);
    List<Long> page = found.subList(0, Math.min(limit, found.size()));
    List<EntrySummary> entries = new ArrayList<>();
    for (int from = 0; from < page.size(); from += BATCH) {
      List<Long> batch = page.subList(from, Math.min(from + BATCH, page.size()));
      LedgerEntry.<LedgerEntry>list("sequence in ?1", Sort.descending("sequence"), batch).stream()
          .map(entry -> entry.stored().summary())
          .filter(query::matches)
          .forEach(entries::add);
      Panache.getSession().clear();
    }
    return new EntryPage(
        entries, found.size() > limit ? page.get(limit - 1).toString() : null, List.of());
  }

  private List<Long> sequences(LedgerQuery query, long before, int limit) {
    Conditions conditions =
        new Conditions()
            .and("e.sequence <", before)
            .and("e.runId =", query.runId())
            .and("e.suite =", query.suite())
            .and("e.reconciliation =", query.reconciliation())
            .and("t =", query.table())
            .and("a in", query.annotation() == null ? null : List.of(query.annotation(), ""))
            .and("e.status =", query.status() == null ? null : query.status().label())
            .and("e.startedAt >=", query.since())
            .and("e.startedAt <", query.until());
    String tables =
        (query.table() == null ? "" : " join e.tables t")
            + (query.annotation() == null ? "" : " join e.annotations a");
    String text = "select e.sequence from LedgerEntry e%s where %s order by e.sequence desc";
    return hql(Long.class, text.formatted(tables, conditions.text()), conditions.values())
        .setMaxResults(limit)
        .list();
  }
}
