package dev.tieout.audit.ledger;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.Entry;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import java.time.Instant;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** One line of the chain, and copies of the parts that queries find it by. */
@Entity
@Immutable
class LedgerEntry extends PanacheEntityBase {

  @Id long sequence;
  String runId;
  int position;
  String suite;
  String reconciliation;
  String status;
  Instant startedAt;
  String entry;
  @Nullable String coverage;
  @Nullable Long differences;

  @ElementCollection
  @CollectionTable(name = "ledger_table", joinColumns = @JoinColumn(name = "sequence"))
  @Column(name = "name")
  Set<String> tables;

  /** Empty text stands for any, in an entry that was stored before they were listed here. */
  @ElementCollection
  @CollectionTable(name = "ledger_annotation", joinColumns = @JoinColumn(name = "sequence"))
  @Column(name = "term")
  Set<String> annotations;

  LedgerEntry() {}

  LedgerEntry(StoredEntry stored, EntrySummary summary, int position) {
    this.sequence = summary.sequence();
    this.runId = summary.runId();
    this.position = position;
    this.suite = summary.suite();
    this.reconciliation = summary.reconciliation();
    this.status = summary.status().label();
    this.startedAt = summary.startedAt();
    this.entry = stored.text();
    this.coverage = coverageOf(summary);
    this.differences = differencesOf(summary);
    this.annotations = new HashSet<>(summary.annotationTerms());
    this.tables = new HashSet<>(summary.tableNames());
  }

  StoredEntry stored() {
    return new StoredEntry(entry);
  }

  /** Whether the copies still say what the line says. Changing one would hide it from queries. */
  boolean isFaithfullyIndexed() {
    Entry content = stored().entry();
    EntrySummary summary = EntrySummary.of(stored().head(), content);
    return sequence == summary.sequence()
        && runId.equals(summary.runId())
        && position == content.position()
        && suite.equals(summary.suite())
        && reconciliation.equals(summary.reconciliation())
        && status.equals(summary.status().label())
        && startedAt.equals(summary.startedAt())
        && Objects.equals(coverage, coverageOf(summary))
        // An audit service that was still running during an upgrade left it out.
        && (differences == null || differences.equals(differencesOf(summary)))

        // A search checks what it finds, so a name that an earlier version folded otherwise is
        // harmless.
        && tables.containsAll(summary.tableNames());
  }

  private static @Nullable Long differencesOf(EntrySummary entry) {
    Summary rows = entry.summary();
    return entry.status() == Status.MISMATCHED && rows != null ? rows.differences() : null;
  }

  private static @Nullable String coverageOf(EntrySummary summary) {
    return summary.coverage() == null ? null : Json.write(summary.coverage().extent());
  }
}
