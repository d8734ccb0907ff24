package dev.tieout.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tieout.cli.Session.Outcome;
import dev.tieout.core.json.Json;
import dev.tieout.core.ledger.EntryPage;
import dev.tieout.core.ledger.EntrySummary;
import dev.tieout.core.verdict.RunReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A schema that was moved from MariaDB to PostgreSQL. */
class DiscoverTest {
  @TempDir static Path folder;
  private static Session session;
  private static TestDatabase maria;
  private static TestDatabase postgres;
  private static String connections;
  private static Outcome discovered;

  @BeforeAll
  static void migrate() {
    maria = TestServers.mariaDb().createDatabase();
    postgres = TestServers.postgres().createDatabase();
    maria.execute(
        "CREATE TABLE Orders (Region char(1), Id int, Note text, old int, PRIMARY KEY (Id, Region))",
        "CREATE TABLE people (email varchar(40), name varchar(40), paid boolean, seen datetime(3))",
        "CREATE TABLE `a.b \"c\"\n# {{ d }}` (`null` int PRIMARY KEY, `x: y` int, `*` int)",
        "CREATE TABLE logs (line text)",
        "CREATE TABLE lossy (n bigint PRIMARY KEY, u int unsigned, d decimal(9, 4), f double, t datetime(6), day datetime, s varchar(80))",
        "CREATE TABLE forgotten (id int)",
        "INSERT INTO Orders VALUES ('n', 1, 'a', 0), ('n', 2, 'b', 0)");
    postgres.execute(
        """
        CREATE SCHEMA new_shop; CREATE SCHEMA "new-shop"; CREATE TABLE "new-shop".decoy (id int);
        SET search_path = new_shop;
        CREATE TABLE orders (region char(1), id int, note text, loaded date) PARTITION BY LIST (region);
        CREATE TABLE orders_n PARTITION OF orders FOR VALUES IN ('n');
        CREATE TABLE people (email varchar(40), name text, paid boolean, seen timestamp);
        CREATE UNIQUE INDEX a ON people (name) WHERE paid; CREATE UNIQUE INDEX b ON people (lower(name));
        CREATE UNIQUE INDEX c ON people (email) INCLUDE (name);
        CREATE TABLE "a.b ""c""
        # {{ d }}" ("null" int, "x: y" int);
        CREATE TABLE logs (line text);
        CREATE TABLE lossy (n int, u int, d numeric(9, 2), f real, t timestamp(0), day date, s varchar(20));
        CREATE TABLE added (id serial);
        INSERT INTO orders VALUES ('n', 1, 'a'), ('n', 2, 'changed')
        """);
    session = new Session(folder);
    connections =
        session.write(
            "connections.yaml",
            "connections:\n" + block("old", "mariadb", maria) + block("new", "postgres", postgres));
    discovered = discover("old." + maria.name(), "new.NEW_SHOP").exits(0);
  }

  @Test
  void theSuiteRunsAsItIsWithTheKeysOfEitherSide() {
    assertThat(
            session
                .run(discovered.out(), "--connections", connections, "-o", "json")
                .exits(1)
                .report()
                .reconciliations())
        .extracting(
            report -> report.reconciliation().name(),
            report -> report.reconciliation().keyColumns(),
            report -> report.rows().sample().size())
        .containsExactly(
            tuple("a_b_c_d", List.of("null"), 0),
            tuple("logs", List.of(), 0),
            tuple("lossy", List.of("n"), 0),
            tuple("Orders", List.of("Id", "Region"), 1),
            tuple("people", List.of("email"), 0));
  }

  @Test
  void aMismatchIsRepairedAndRecheckedAndTheHistoryHasBothRuns(@TempDir Path own) {
    Session lead = new Session(own);
    RunReport first =
        lead.run(discovered.out(), "--connections", connections, "-o", "json").exits(1).report();

    postgres.execute("UPDATE new_shop.orders SET note = 'b' WHERE id = 2");
    RunReport second;
    try {
      second = lead.withLedger("recheck", first.runId(), "-o", "json").exits(0).report();
    } finally {
      postgres.execute("UPDATE new_shop.orders SET note = 'changed' WHERE id = 2");
    }

    assertThat(second.parent().runId()).isEqualTo(first.runId());
    assertThat(second.reconciliations()).hasSize(1);
    String history =
        lead.withLedger("history", "--reconciliation", "Orders", "-o", "json").exits(0).out();
    assertThat(Json.read(history, EntryPage.class).entries())
        .extracting(EntrySummary::runId, EntrySummary::status)
        .containsExactly(
            tuple(second.runId(), Status.PASSED), tuple(first.runId(), Status.MISMATCHED));
  }

  @Test
  void whatIsLeftOutOrMayBeLostIsReported() {
    for (String text : List.of(discovered.err(), discovered.out())) {
      assertThat(text)
          .contains(
              "table forgotten is only in the source",
              "table added is only in the target",
              "only in the source are not compared: old",
              "only in the target are not compared: loaded",
              "whole rows are compared")
          .doesNotContain("orders_n", "decoy", "added_id_seq");
      assertThat(
              text.lines()
                  .filter(line -> line.contains("may lose data"))
                  .map(line -> line.replaceAll(".*column (\\S+) .*", "$1")))
          .containsExactly("n", "u", "d", "f", "t", "day", "s");
    }
  }

  @Test
  void checkFailsOnATableThatTheSuiteLacks() {
    String suite = session.write("checked.yaml", discovered.out());
    assertThat(discover("--check", suite).exits(1).out())
        .contains("forgotten", "added", "lacks 2 tables");
    discover("--check", suite, "--exclude", "forgot*,added").exits(0);
    assertThat(discover("--check", suite, "new.\"new-shop\"").exits(1).out())
        .contains("decoy", "lacks 1 table");
  }

  @Test
  void aWrongNameIsAnsweredWithTheRightOnes() {
    assertThat(discover("olde.shop", "new").exits(3).err()).contains("old, new");
    assertThat(discover("old", "new.shop").exits(2).err()).contains("no schema shop", "new_shop");
    assertThat(discover("old", "new").exits(3).err()).contains("no table in common");
    discover("old", "new.new_shop", "--include", "nothing").exits(3);
  }

  @Test
  void databasesInFilesHaveKeysToo() throws SQLException {
    for (String engine : List.of("duckdb", "sqlite")) {
      try (Connection file =
          DriverManager.getConnection("jdbc:" + engine + ":" + session.path(engine))) {
        for (String statement :
            List.of(
                "CREATE TABLE logs (line text)",
                "CREATE UNIQUE INDEX lines ON logs (line)",
                "CREATE TABLE people (name text, email text, PRIMARY KEY (email, name))")) {
          file.createStatement().execute(statement);
        }
      }
      String both =
          session.write(
              "files.yaml",
              "connections:\n  f: {%1$s: {database: %1$s}}\n".formatted(engine)
                  + block("old", "mariadb", maria));
      String suite = session.tieout("discover", "--connections", both, "f", "old").exits(0).out();
      assertThat(suite).contains("key_columns: [line]", "key_columns: [email, name]");
      session.run(suite, "--connections", both).exits(0);
    }
  }

  private static Outcome discover(String... words) {
    return session.tieout(
        Stream.concat(Stream.of("discover", "--connections", connections), Stream.of(words))
            .toArray(String[]::new));
  }

  private static String block(String name, String engine, TestDatabase database) {
    return "  %s: {%s: {host: %s, port: %s, database: %s, username: %s, password: \"%s\", allow_insecure: true}}\n"
        .formatted(
            name,
            engine,
            database.host(),
            database.port(),
            database.name(),
            database.user(),
            database.password());
  }

  @Test
  void namesInAnotherStylePairAndLostDigitsAreAMismatch() {
    TestDatabase old = TestServers.mariaDb().createDatabase();
    TestDatabase moved = TestServers.postgres().createDatabase();
    old.execute(
        "CREATE TABLE OrderLine (LineId int PRIMARY KEY, UnitPrice decimal(9, 3), UserId int); INSERT INTO OrderLine VALUES (1, 1.001, 1)");
    moved.execute(
        "CREATE TABLE order_line (unit_price numeric(9, 2), line_id int, user_id int, use_rid int); INSERT INTO order_line VALUES (1, 1)");
    String file =
        session.write(
            "styles.yaml",
            "connections:\n" + block("old", "mariadb", old) + block("new", "postgres", moved));

    Outcome found =
        session
            .tieout("discover", "--connections", file, "old", "new", "--include", "OrderLine")
            .exits(0);

    assertThat(found.err()).contains("UserId could meet the target's user_id and use_rid");
    assertThat(session.run(found.out(), "--connections", file).exits(1).out())
        .contains("1 row differs: 1 modified; compared 2 of 3 columns", "UnitPrice lost digits");
  }
}
