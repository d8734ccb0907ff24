package dev.tieout.core.ledger;

import dev.tieout.core.verdict.SideReport;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the ledger records of a repair that was committed. It is no verdict, and changes no
 * standing.
 *
 * @param runId the run whose differences were repaired
 * @param findings always none
 * @param statements the SHA-256 of the script that says the same, for each target in turn
 */
public record RepairEntry(
    String kind,
    String runId,
    String suite,
    Instant startedAt,
    Instant finishedAt,
    String submittedBy,
    String version,
    FindingsDigest.Value findings,
    Counts counts,
    String statements,
    List<Table> tables) {
  public static final String KIND = "repair";

  /** Rows that were written, and rows that still differ. */
  public record Counts(long inserted, long updated, long deleted, long skipped) {
    public static Counts sum(Stream<Counts> all) {
      return all.reduce(
          new Counts(0, 0, 0, 0),
          (a, b) ->
              new Counts(
                  a.inserted + b.inserted,
                  a.updated + b.updated,
                  a.deleted + b.deleted,
                  a.skipped + b.skipped));
    }

    public long written() {
      return inserted + updated + deleted;
    }
  }

  /** One reconciliation, with its sides as the run gave them. */
  public record Table(String reconciliation, SideReport source, SideReport target, Counts counts) {}

  /** One table of an entry, as {@code history} and the sign-off report list it. */
  public record Line(
      long sequence,
      String runId,
      String suite,
      Instant startedAt,
      String submittedBy,
      String statements,
      Table table) {}

  /** Its tables that the query asks for. It has no status and no annotation. */
  public List<Line> lines(Head place, LedgerQuery query) {
    return tables.stream()
        .filter(
            table ->
                query.status() == null
                    && query.annotation() == null
                    && query.matches(
                        runId,
                        suite,
                        table.reconciliation(),
                        () -> EntrySummary.tableNames(table.source(), table.target()),
                        startedAt))
        .map(
            table ->
                new Line(place.sequence(), runId, suite, startedAt, submittedBy, statements, table))
        .toList();
  }
}
