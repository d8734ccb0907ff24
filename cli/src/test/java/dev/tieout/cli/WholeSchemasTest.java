package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tieout.cli.Session.Outcome;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code diff URL URL}, from MariaDB to PostgreSQL. */
class WholeSchemasTest {
  @TempDir Path folder;
  private Session session;
  private final TestDatabase old = TestServers.mariaDb().createDatabase();
  private final TestDatabase moved = TestServers.postgres().createDatabase();

  @BeforeEach
  void migrate() {
    session = new Session(folder);
    old.execute(
        "CREATE TABLE OrderLine (LineId int AUTO_INCREMENT PRIMARY KEY, Note text); INSERT INTO OrderLine VALUES (3, 'a')");
    moved.execute(
        "ALTER DATABASE " + moved.name() + " SET search_path = public, shop; CREATE SCHEMA shop",
        "CREATE TABLE shop.order_line (line_id serial PRIMARY KEY, note text); INSERT INTO shop.order_line VALUES (3, 'a'); SELECT setval('shop.order_line_line_id_seq', 3)");
  }

  @Test
  void aFaithfulCopyPassesAndItsSavedSuiteRunsWithoutHoldingAPassword() throws IOException {
    String saved = session.path("saved.yaml");
    assertThat(diff("--save", saved, "-o", "json").exits(0).report().reconciliations())
        .extracting(each -> each.reconciliation().name(), ReconciliationReport::status)
        .containsExactly(tuple("structure", Status.PASSED), tuple("OrderLine", Status.PASSED));
    assertThat(Files.readAllLines(Path.of(saved)))
        .filteredOn(line -> line.contains("password:"))
        .hasSize(2)
        .allMatch(line -> line.contains("${TIEOUT_"));

    session.environment.putAll(
        Map.of(
            "TIEOUT_SOURCE_PASSWORD", old.password(), "TIEOUT_TARGET_PASSWORD", moved.password()));
    session.withLedger("run", saved).exits(0);
    moved.execute("UPDATE shop.order_line SET note = 'b'");
    session.withLedger("run", saved).exits(1);
  }

  @Test
  void aFaultOfStructureReachesEveryFormatAndTheLedger() throws IOException {
    moved.execute("SELECT setval('shop.order_line_line_id_seq', 2)");

    for (String format : List.of("table", "json", "junit", "html")) {
      assertThat(diff("-o", format).exits(1).out())
          .as(format)
          .containsPattern("sequence.behind")
          .contains("LineId");
    }
    session.withLedger("show", "latest", "--rows-out", session.path("rows.csv"));
    assertThat(folder.resolve("rows.csv")).content().containsIgnoringCase("sequence_behind");
    assertThat(session.withLedger("ledger", "report", "--suite", "diff").out())
        .containsPattern("sequence.behind");
    session.withLedger("ledger", "verify").exits(0);
  }

  @Test
  void aUserWhoSeesSomeTablesMustNameThem() {
    String user = "some_" + old.name();
    old.execute(
        "CREATE TABLE Hidden (id int)",
        "GRANT SELECT ON OrderLine TO " + user + " IDENTIFIED BY 'pw'");
    String source = TestDatabase.mariaDb(old.host(), old.port(), old.name(), user, "pw").url();

    assertThat(session.withLedger("diff", source, moved.url()).exits(2).out())
        .contains("may have tables that this user cannot see");
    session.withLedger("diff", source, moved.url(), "--include", "OrderLine").exits(0);
  }

  @Test
  void aSequenceThatCannotBeReadDoesNotPass() {
    String user = "reader_" + moved.name();
    moved.execute(
        "CREATE USER %1$s PASSWORD 'pw'; GRANT USAGE ON SCHEMA shop TO %1$s; GRANT SELECT ON shop.order_line TO %1$s"
            .formatted(user));
    String target =
        TestDatabase.postgres(moved.host(), moved.port(), moved.name(), user, "pw").url();

    assertThat(session.withLedger("diff", old.url(), target).exits(2).out())
        .contains("may not read the sequences of order_line.line_id");
    moved.execute("GRANT SELECT ON ALL SEQUENCES IN SCHEMA shop TO " + user);
    session.withLedger("diff", old.url(), target).exits(0);
  }

  @Test
  void otherSchemasAreNamed() {
    moved.execute("CREATE TABLE public.other (id int)");

    assertThat(diff().exits(1).err())
        .contains("--target-schema names another that has tables: shop");
    assertThat(session.withLedger("diff", moved.url(), old.url()).err())
        .contains("--source-schema names another that has tables: shop");
  }

  @Test
  void flagsChooseTablesAndColumns() {
    old.execute("CREATE TABLE tmp_1 (id int); UPDATE OrderLine SET Note = 'b'");

    assertThat(diff().exits(1).out()).contains("table_missing", "1 row differs");
    diff("--exclude", "tmp_*").exits(1);
    assertThat(diff("--exclude", "tmp_*", "--exclude-columns", "note").exits(0).out())
        .contains("1 of 2 columns");
    diff("--include", "order_line", "--mode", "structure").exits(0);
    assertThat(diff("--include", "orders").exits(3).err()).contains("no table matches orders");
    assertThat(diff("--where", "1 = 1").exits(3).err()).contains("--where is for one pair");
    assertThat(diff("--target-schema", "shpo").exits(2).err()).contains("there is no schema shpo");
    session
        .withLedger(
            "diff", old.url(), "OrderLine", moved.url(), "order_line", "--exclude-columns", "note")
        .exits(0);
  }

  @Test
  void oneZoneThatSeveralTablesShowInSeveralWaysStandsOnce() {
    List<String> days = List.of("01-10", "01-11", "07-10", "07-11", "01-10", "07-11");
    for (int table = 0; table < 12; table++) {
      String rows =
          "INSERT INTO t%d VALUES (1, '2024-%s 10:00'), (2, '2024-%s 10:00')"
              .formatted(table, days.get(table % 3 * 2), days.get(table % 3 * 2 + 1));
      old.execute("CREATE TABLE t" + table + " (id int PRIMARY KEY, seen datetime)", rows);
      moved.execute(
          "SET search_path = shop; SET timezone = 'Europe/Berlin'; CREATE TABLE t"
              + table
              + " (id int PRIMARY KEY, seen timestamptz)",
          rows);
    }

    String text = diff().exits(1).out();

    assertThat(text)
        .containsOnlyOnce("time shift")
        .containsOnlyOnce("source_time_zone: Europe/Berlin")
        .containsOnlyOnce("t11")
        .contains("--source-time-zone Europe/Berlin");
    assertThat(text.lines()).hasSizeLessThan(24);
    diff("--source-time-zone", "Europe/Berlin").exits(0);
  }

  @Test
  void moneyEqualsItsOwnExport() {
    moved.execute("CREATE TABLE shop.price AS SELECT 1 AS id, CAST(-1234.5 AS money) AS amount");
    String file = session.write("price.csv", "id,amount\n1,\"-$1,234.50\"\n");

    session.withLedger("diff", moved.url(), "price", file).exits(0);
  }

  private Outcome diff(String... flags) {
    return session.withLedger(
        Stream.concat(Stream.of("diff", old.url(), moved.url()), Stream.of(flags))
            .toArray(String[]::new));
  }
}
