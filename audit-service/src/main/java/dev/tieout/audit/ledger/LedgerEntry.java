package dev.tieout.audit.ledger;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.ledger.StoredEntry;
import dev.tieout.core.verdict.Coverage;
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
    this.coverage = extentOf(summary.coverage());
    this.differences = differencesOf(summary.status(), summary.summary());
    this.annotations = new HashSet<>(summary.annotationTerms());
    this.tables = new HashSet<>(summary.tableNames());
  }

  StoredEntry stored() {
    return new StoredEntry(entry);
  }

  static @Nullable Long differencesOf(Status status, @Nullable Summary rows) {
    return status == Status.MISMATCHED && rows != null ? rows.differences() : null;
  }

  static @Nullable String extentOf(@Nullable Coverage coverage) {
    return coverage == null ? null : Json.write(coverage.extent());
  }
}
