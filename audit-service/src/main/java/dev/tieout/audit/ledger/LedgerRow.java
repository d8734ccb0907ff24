package dev.tieout.audit.ledger;

import dev.tieout.core.ledger.ChainVerifier.Examined;
import dev.tieout.core.ledger.EntryOutline;
import dev.tieout.core.ledger.StoredEntry;
import io.quarkus.hibernate.orm.panache.Panache;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored of one entry, for verifying. A {@link LedgerEntry} would take further queries
 * for its tables and its findings.
 *
 * @param findings null if they are too long to come with the row
 */
record LedgerRow(
    long sequence,
    String runId,
    int position,
    String suite,
    String reconciliation,
    String status,
    Instant startedAt,
    StoredEntry stored,
    @Nullable String coverage,
    @Nullable Long differences,
    Set<String> tables,
    @Nullable String findings) {

  private static final int MOST_ROWS = 256;

  /** A batch ends with the row that takes it past this. */
  private static final int BATCH_BYTES = 2 << 20;

  private static final int SHORT_FINDINGS_BYTES = 64 << 10;

  // PostgreSQL knows a text's length without reading the text.
  private static final String BATCH =
      """
      with sized as (
        select e.*, f.bytes, octet_length(e.entry) + least(f.bytes, %1$s) as size
        from (select * from ledger_entry where sequence > ? order by sequence limit %2$s) e,
          lateral (select coalesce(sum(octet_length(lines)), 0) as bytes from ledger_finding
                   where run_id = e.run_id and position = e.position) f
      )
      select sequence, run_id, position, suite, reconciliation, status, started_at, entry, coverage,
        differences,
        array(select name from ledger_table where sequence = e.sequence) as tables,
        case when bytes = 0 then '' when bytes <= %1$s then (
          select coalesce(string_agg(lines, '' order by number), '') from ledger_finding
          where run_id = e.run_id and position = e.position and number >= 0) end as findings
      from (select *, sum(size) over (order by sequence) - size as start from sized) e
      where start < %3$s order by sequence"""
          .formatted(SHORT_FINDINGS_BYTES, MOST_ROWS, BATCH_BYTES);

  /** The next rows in order, and none at the ledger's end. Call in a transaction. */
  static List<LedgerRow> after(long sequence) {
    return Panache.getSession().doReturningWork(connection -> after(sequence, connection));
  }

  /** A line counts as edited if its copies were, since that would hide it from queries. */
  Examined examine() {
    return Examined.of(
        stored,
        line -> {
          EntryOutline outline = line.outline();
          return isFaithfulTo(outline) ? outline.link() : null;
        });
  }

  private boolean isFaithfulTo(EntryOutline line) {
    EntryOutline.Report report = line.report();
    return sequence == stored.head().sequence()
        && runId.equals(line.runId())
        && position == line.position()
        && suite.equals(line.suite())
        && reconciliation.equals(report.reconciliation().name())
        && status.equals(report.status().label())
        && startedAt.equals(line.startedAt())
        && Objects.equals(coverage, LedgerEntry.extentOf(report.coverage()))
        // An audit service that was still running during an upgrade left it out.
        && (differences == null
            || differences.equals(LedgerEntry.differencesOf(report.status(), report.summary())))
        // A search checks what it finds, so a name that an earlier version folded otherwise is
        // harmless.
        && tables.containsAll(line.tableNames());
  }

  private static List<LedgerRow> after(long sequence, Connection connection) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(BATCH)) {
      query.setLong(1, sequence);
      List<LedgerRow> rows = new ArrayList<>();
      try (ResultSet result = query.executeQuery()) {
        while (result.next()) {
          rows.add(of(result));
        }
      }
      return rows;
    }
  }

  private static LedgerRow of(ResultSet row) throws SQLException {
    return new LedgerRow(
        row.getLong("sequence"),
        row.getString("run_id"),
        row.getInt("position"),
        row.getString("suite"),
        row.getString("reconciliation"),
        row.getString("status"),
        row.getObject("started_at", OffsetDateTime.class).toInstant(),
        new StoredEntry(row.getString("entry")),
        row.getString("coverage"),
        row.getObject("differences", Long.class),
        new HashSet<>(Arrays.asList((String[]) row.getArray("tables").getArray())),
        row.getString("findings"));
  }
}
