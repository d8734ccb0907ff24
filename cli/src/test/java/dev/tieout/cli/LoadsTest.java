package dev.tieout.cli;

import static dev.tieout.cli.Lake.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The columns that loaders add, and the flags of a scheduled job. */
class LoadsTest {
  private Session session;

  @BeforeEach
  void open(@TempDir Path folder) {
    session = new Session(folder);
  }

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          pg    | _fivetran_deleted boolean      | false        | true         | _fivetran_synced
          pg    | "_PEERDB_IS_DELETED" boolean   | NULL         | true         | _peerdb_version
          maria | _peerdb_is_deleted tinyint     | 0            | 1            | _peerdb_synced_at
          maria | __deleted varchar(5)           | 'false'      | 'true'       | __source_ts_ms
          maria | _fivetran_active bit(1)        | 1            | 0            | _fivetran_start
          pg    | _ab_cdc_deleted_at text        | NULL         | '2026-01-01' | _airbyte_raw_id
          pg    | _sdc_deleted_at timestamptz    | NULL         | '2026-01-01' | _sdc_batched_at
          pg    | dbt_valid_to timestamp         | '9999-12-31' | '2026-01-01' | dbt_scd_id
          maria | dbt_valid_to date              | NULL         | '2026-01-01' | dbt_valid_from
          pg    | __deleted text                 | ' No'        | 'Y'          | __op
          pg    | dbt_is_deleted text            | 'False'      | 'True'       | dbt_updated_at
          """)
  void aMarkedRowIsNotThere(
      String engine, String mark, String current, String gone, String bookkeeping) {
    TestDatabase source = TestServers.postgres().createDatabase();
    TestDatabase target =
        (engine.equals("pg") ? TestServers.postgres() : TestServers.mariaDb()).createDatabase();
    source.execute(
        "CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 1), (2, 2)");
    target.execute(
        "CREATE TABLE t (id int, n int, %s, %s int)".formatted(mark, bookkeeping),
        "INSERT INTO t VALUES (1, 1, %1$s, 7), (1, 0, %2$s, 7), (2, 2, %2$s, 7), (3, 3, %2$s, 7)"
            .formatted(current, gone));
    String connections =
        session.write(
            "c.yaml",
            "connections: {a: {postgres: %s}, b: {%s: %s}}"
                .formatted(
                    Postgres.block(source),
                    engine.equals("pg") ? "postgres" : "mariadb",
                    Postgres.block(target)));

    Session.Outcome diff =
        session
            .withLedger("diff", "a", "t", "b", "t", "--connections", connections, "-o", "json")
            .exits(1);
    Session.Outcome found =
        session.tieout("discover", "a", "b", "--connections", connections).exits(0);
    assertThat(found.out()).contains("  # ", "marks").doesNotContain("warning");
    for (Session.Outcome outcome :
        List.of(diff, session.run(found.out(), "--connections", connections, "-o", "json"))) {
      ReconciliationReport report = outcome.report().reconciliations().get(0);
      assertThat(rows(report)).containsExactly("MISSING_IN_TARGET 2");
      assertThat(report.warnings()).isEmpty();
    }
  }

  @Test
  void aMarkCountsWhateverColumnsAreChosenButNotWhereTheSourceHasItToo() {
    String source = session.write("a.csv", "id,n\n1,1\n");
    String target =
        session.write("b.jsonl", "{\"id\": 1, \"n\": 1, \"_fivetran_deleted\": true}\n");
    session.withLedger("diff", source, target, "--key", "id", "--columns", "n").exits(1);
    session.withLedger("diff", source, target, "--key", "id", "--exclude-columns", "_*").exits(1);
    session
        .withLedger(
            "diff", source, target, "--key", "id", "--target-where", "_fivetran_deleted = 'true'")
        .exits(0);
    String marked = session.write("c.csv", "id,n,_fivetran_deleted\n1,1,true\n");
    assertThat(
            session
                .withLedger("diff", marked, target, "--key", "id", "-o", "json")
                .exits(0)
                .report()
                .reconciliations()
                .get(0)
                .target()
                .count())
        .isOne();
  }

  @Test
  void aJobAndItsRecheckReadTheDayThatTheyAreGiven() {
    session.write("eu-2026-01-02.csv", "id\n1\n");
    session.write("copy.csv", "id\n2\n");
    String connections =
        session.write(
            "c.yaml",
            "connections: {a: {file: {path: '{{ region }}-{{ yesterday }}.csv'}}, b: {file: {path: copy.csv}}}");
    String suite =
        "reconciliations: {t: {source: {connection: a}, target: {connection: b}, annotations: {tier: gold}}}";
    Session.Outcome first =
        session
            .run(
                suite,
                "--connections",
                connections,
                "--var",
                "region=eu",
                "--now",
                "2026-01-04T00:30+01:00",
                "--annotation",
                "owner=a=b",
                "-o",
                "json")
            .exits(1);
    assertThat(first.err()).doesNotContain("does not use");
    session.write("copy.csv", "id\n1\n");
    session.withLedger("recheck", first.report().runId()).exits(0);

    EntryPage page =
        Json.read(
            session.withLedger("history", "--annotation", "owner=a=b", "-o", "json").out(),
            EntryPage.class);
    assertThat(page.entries())
        .hasSize(2)
        .allSatisfy(
            entry -> {
              assertThat(entry.now()).isEqualTo("2026-01-03T23:30:00Z").isBefore(entry.startedAt());
              assertThat(entry.annotations()).containsOnlyKeys("owner", "tier");
            });
    assertThat(session.withLedger("history", "--annotation", "owner=a").out()).contains("No entry");
    assertThat(session.run(suite, "--now", "01/02/2026").exits(3).err()).contains("--now must be");
    assertThat(session.run(suite, "--annotation", "owner").exits(3).err()).contains("NAME=VALUE");
    assertThat(
            session.run("now: 2026-01-03\n" + suite, "--connections", connections).exits(3).err())
        .contains("now");
  }
}
