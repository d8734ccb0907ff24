package dev.tieout.audit.overview;

import static dev.tieout.audit.store.Statements.sql;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunSheet.Verdict;
import dev.tieout.core.verdict.Coverage;
import dev.tieout.core.verdict.Status;
import dev.tieout.report.nights.Nights;
import dev.tieout.report.nights.Outcome;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads thousands of verdicts without parsing their entries, each of which can be megabytes. */
@Singleton
class VerdictQueries {

  record NightRow(
      String suite,
      String name,
      LocalDate night,
      String statuses,
      String runId,
      @Nullable Long differences,
      @Nullable String coverage) {}

  record VerdictRow(
      int position,
      String name,
      String status,
      @Nullable Long differences,
      @Nullable String coverage) {}

  /** A deeper drill, or its recheck, groups differently, so its verdict is not the night's. */
  @Transactional
  Nights nights(@Nullable String suite, LocalDate since, LocalDate until) {
    Instant from = since.atStartOfDay(ZoneOffset.UTC).toInstant();
    Instant to = until.plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant();
    List<NightRow> rows =
        sql(
                NightRow.class,
                """
                with recursive drill as (
                  select id from run where relation = 'DRILL_DEEPER'
                  union select r.id from run r join drill d on r.parent_id = d.id)
                select n.suite, n.reconciliation, n.night, n.statuses, e.run_id, e.differences, e.coverage
                from (
                  select suite, reconciliation, cast(started_at at time zone 'UTC' as date) night,
                    string_agg(status, ' ' order by started_at, sequence) statuses,
                    (array_agg(sequence order by started_at desc, sequence desc))[1] latest
                  from ledger_entry
                  where started_at >= ?1 and started_at < ?2 and (?3 = '' or suite = ?3)
                    and run_id not in (select id from drill)
                  group by 1, 2, 3) n
                join ledger_entry e on e.sequence = n.latest
                order by n.suite, n.reconciliation, n.night""",
                from,
                to,
                suite == null ? "" : suite)
            .list();
    List<String> suites =
        sql(
                String.class,
                """
                select distinct suite from ledger_entry
                where started_at >= ?1 and started_at < ?2 order by 1""",
                from,
                to)
            .list();
    return new Nights(since, until, suites, tablesOf(rows));
  }

  /** Worst first. */
  @Transactional
  List<Verdict> ofRun(String runId) {
    return sql(
            VerdictRow.class,
            """
            select position, reconciliation, status, differences, coverage
            from ledger_entry e where run_id = ?1 order by position""",
            runId)
        .list()
        .stream()
        .map(
            row ->
                new Verdict(
                    row.position(),
                    row.name(),
                    status(row.status()),
                    row.differences(),
                    extent(row.coverage())))
        .sorted(Comparator.comparing(Verdict::status).reversed())
        .toList();
  }

  private static List<Nights.Table> tablesOf(List<NightRow> rows) {
    List<Nights.Table> tables = new ArrayList<>();
    Nights.Table table = null;
    for (NightRow row : rows) {
      if (table == null || !table.suite().equals(row.suite()) || !table.name().equals(row.name())) {
        table = new Nights.Table(row.suite(), row.name(), new ArrayList<>());
        tables.add(table);
      }
      Outcome outcome = Outcome.MISSED;
      for (String label : row.statuses().split(" ", -1)) {
        outcome = outcome.then(status(label));
      }
      table
          .nights()
          .add(
              new Nights.Night(
                  row.night(), outcome, row.runId(), row.differences(), extent(row.coverage())));
    }
    return tables;
  }

  private static Coverage.@Nullable Extent extent(@Nullable String json) {
    return json == null ? null : Json.read(json, Coverage.Extent.class);
  }

  private static Status status(String label) {
    return Status.valueOf(label.toUpperCase(Locale.ROOT));
  }
}
