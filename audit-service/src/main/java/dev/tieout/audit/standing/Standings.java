package dev.tieout.audit.standing;

import static dev.tieout.audit.store.Statements.sql;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tieout.core.json.Json;
import dev.tieout.core.messages.RunState;
import dev.tieout.core.standing.Check;
import dev.tieout.core.standing.Outcome;
import dev.tieout.core.standing.Standing;
import dev.tieout.report.nights.Nights;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives {@link Standing} the checks that it needs, and no more however long the ledger is. */
@Singleton
public class Standings {
  static final Instant NO_END = Instant.parse("9999-01-01T00:00:00Z");

  // Written as the partial index is.
  static final String TROUBLE_UNTIL =
      "status in ('MISMATCHED', 'FAILED') and coalesce(ended_at, 'infinity')";
  private static final String IS_OPEN = TROUBLE_UNTIL + " = 'infinity'";

  /**
   * For each table: the troubles open at the start, each file's last showing of the suite before
   * it, and the checks from it on. The files are found by skipping through their index.
   */
  private static final String CHECKS =
      """
      select t.name, c.part, c.body from unnest(cast(?2 as text[])) t(name), lateral (
        select 'open' part, body from ledger_check
        where suite = ?1 and reconciliation = t.name and started_at < ?3 and %s >= ?3
        union all (
          with recursive shown as (
            (select suite_file, body from ledger_check
             where suite = ?1 and reconciliation = t.name and suite_file is not null and started_at < ?3
             order by suite_file desc, started_at desc, sequence desc limit 1)
            union all select n.* from shown s, lateral (
              select suite_file, body from ledger_check
              where suite = ?1 and reconciliation = t.name and suite_file < s.suite_file and started_at < ?3
              order by suite_file desc, started_at desc, sequence desc limit 1) n)
          select 'suite', body from shown)
        union all
        select 'check', body from ledger_check
        where suite = ?1 and reconciliation = t.name and started_at >= ?3 and started_at < ?4) c
      """
          .formatted(TROUBLE_UNTIL);

  private static final int TABLES_AT_ONCE = 20;

  record Row(String name, String part, String body) {}

  /** What a run did to its suite's standing. */
  public record Effect(
      boolean leftTrouble, boolean cleared, boolean redefined, boolean suiteIsTroubled) {}

  /** A suite has its tables there if it is stored, or ran in the period. */
  @Transactional
  public Nights nights(@Nullable String suite, LocalDate since, LocalDate until) {
    List<String> suites =
        sql(
                String.class,
                """
        select suite from ledger_check where started_at >= ?1 and started_at < ?2
        union select name collate "default" from kept_suite order by 1""",
                startOf(since),
                startOf(until.plusDays(1)))
            .list();
    return new Nights(
        since,
        until,
        suites,
        suites.stream()
            .filter(each -> suite == null || suite.equals(each))
            .flatMap(each -> tables(each, since, until, true).stream())
            .toList());
  }

  /**
   * How many of the tables that a suite names, or that are open, have each standing. Worst first.
   */
  public Map<Outcome, Long> count(String suite, LocalDate today) {
    return tables(suite, today.minusDays(1), today, Rosters.of(suite).isEmpty()).stream()
        .collect(
            groupingBy(
                Nights.Table::standing,
                () -> new TreeMap<>(Comparator.<Outcome>reverseOrder()),
                counting()));
  }

  public Effect effectOf(RunState run) {
    return sql(
            Effect.class,
            """
        select exists (select from ledger_check c join ledger_entry e using (sequence)
                       where e.run_id = ?2 and c.suite = ?1 and c.%1$s),
               exists (select from ledger_check where ended_by = ?2 and ended_as = 'CLEARED'),
               exists (select from ledger_check where ended_by = ?2 and ended_as = 'REDEFINED'),
               exists (select from ledger_check where suite = ?1 and %1$s)"""
                .formatted(IS_OPEN),
            run.suite(),
            run.runId())
        .getSingleResult();
  }

  List<String> troubled(String suite) {
    return sql(
            String.class,
            "select distinct reconciliation from ledger_check where suite = ?1 and " + IS_OPEN,
            suite)
        .list();
  }

  Standing since(String suite, String name, Instant from, Instant to) {
    return standingOf(rows(suite, List.of(name), from, to).getOrDefault(name, List.of()));
  }

  private List<Nights.Table> tables(
      String suite, LocalDate since, LocalDate until, boolean withUnnamed) {
    Instant from = startOf(since);
    Instant to = startOf(until.plusDays(1));
    List<String> names =
        sql(
                String.class,
                """
        select reconciliation from ledger_check where ?4 and suite = ?1 and started_at >= ?2 and started_at < ?3
        union select reconciliation from ledger_check where suite = ?1 and started_at < ?3 and %s >= ?2
        union select unnest(names) from roster where suite = ?1 and named_at < ?3 order by 1"""
                    .formatted(TROUBLE_UNTIL),
                suite,
                from,
                to,
                withUnnamed)
            .list();
    List<Nights.Table> tables = new ArrayList<>();
    for (int first = 0; first < names.size(); first += TABLES_AT_ONCE) {
      List<String> some = names.subList(first, Math.min(first + TABLES_AT_ONCE, names.size()));
      Map<String, List<Row>> rows = rows(suite, some, from, to);
      for (String name : some) {
        Standing standing = standingOf(rows.getOrDefault(name, List.of()));
        Outcome now =
            rows.containsKey(name) || wasChecked(suite, name, to)
                ? standing.on(until)
                : Outcome.NEVER_CHECKED;
        tables.add(new Nights.Table(suite, name, now, standing.open(), standing.nights()));
      }
    }
    return tables;
  }

  private static boolean wasChecked(String suite, String name, Instant before) {
    return sql(
            Boolean.class,
            "select exists (select from ledger_check where suite = ?1 and reconciliation = ?2 and started_at < ?3)",
            suite,
            name,
            before)
        .getSingleResult();
  }

  private static Map<String, List<Row>> rows(
      String suite, List<String> names, Instant from, Instant to) {
    return sql(Row.class, CHECKS, suite, names.toArray(String[]::new), from, to).list().stream()
        .collect(groupingBy(Row::name));
  }

  private static Standing standingOf(List<Row> rows) {
    Function<String, List<Check>> part =
        name ->
            rows.stream()
                .filter(row -> row.part().equals(name))
                .map(row -> Json.read(row.body(), Check.class))
                .toList();
    return Standing.resumed(part.apply("open"), part.apply("suite"), part.apply("check"));
  }

  private static Instant startOf(LocalDate night) {
    return night.atStartOfDay(ZoneOffset.UTC).toInstant();
  }
}
