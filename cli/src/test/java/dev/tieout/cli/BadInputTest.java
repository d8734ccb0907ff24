package dev.tieout.cli;

import static dev.tieout.cli.Session.DATABASES;
import static dev.tieout.cli.Session.SAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.Session.Outcome;
import dev.tieout.testservers.TestDatabase;
import dev.tieout.testservers.TestServers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
  private static final String ORDERS =
      "reconciliations: {orders: {source: {table: orders}, target: {table: orders}}}\n";

  @TempDir Path folder;
  private Session session;

  @BeforeEach
  void open() {
    session = new Session(folder);
  }

  @Test
  void aWrongPasswordNamesTheConnectionAndNotThePassword() throws IOException {
    TestDatabase database = TestServers.postgres().createDatabase();
    String suite = Postgres.suite(database).replaceFirst("password: \".*\"", "password: hunter2");
    Outcome outcome = session.run(suite + ORDERS).exits(2);
    assertThat(outcome.out()).containsPattern("error: .*db.*password");
    assertThat(outcome + Files.readString(folder.resolve("ledger/entries.jsonl")))
        .doesNotContain("hunter2");
  }

  @Test
  void anUnreachableHostNamesTheConnection() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      TestDatabase gone = new TestDatabase("127.0.0.1", deaf.getLocalPort(), "shop", "u", "", "");
      assertThat(session.run(Postgres.suite(gone) + ORDERS).exits(2).out())
          .containsPattern("error: .*db.*refused")
          .contains("check-config");
    }
  }

  @Test
  void aMissingTableOrColumnIsNamed() {
    TestDatabase database = TestServers.postgres().createDatabase();
    String suite = Postgres.suite(database) + ORDERS;
    assertThat(session.run(suite).exits(2).out()).containsPattern("error: .*orders");
    database.execute("CREATE TABLE orders (number int)");
    assertThat(session.run(suite).exits(2).out()).containsPattern("error: .*\\bid\\b");
    database.execute("ALTER TABLE orders ADD id int");
    assertThat(session.run(suite).exits(2).out()).contains("same table");
    database.execute("CREATE TABLE copy AS TABLE orders");
    session.write("suite.yaml", suite.replace("target: {table: orders}", "target: {table: copy}"));
    assertThat(session.tieout("check-config", session.path("suite.yaml"), "--db").exits(0).out())
        .contains("orders: OK");
  }

  @Test
  void aRefusedSuiteListsEveryProblemAndRunsNothing() {
    assertThat(session.run("name: a\nreconciliations: [\n").exits(3).err())
        .containsPattern("suite.yaml:\\d");
    Outcome outcome = session.run(DATABASES + "  t: {mode: rows, sourc: {table: t}}\n").exits(3);
    assertThat(outcome.err()).contains("t.mode", "sourc");
    assertThat(outcome.out()).isEmpty();
    assertThat(folder.resolve("ledger")).doesNotExist();
    session.tieout("check-config", session.path("suite.yaml")).exits(3);
    assertThat(session.withLedger("run", session.path("absent.yaml")).exits(3).err())
        .contains("absent.yaml");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --rows-out    | @/no/rows.csv | folder does not exist
          --rows-out    | @/suite.yaml  | already reads
          --audit-log   | @             | is a folder
          --include     | absent        | absent
          --var         | day           | NAME=VALUE
          --timeout     | soon          | 90s
          --fail-on     | different     | mismatched
          --concurrency | 0             | 1 or more
          --output      | yaml          | junit
          --no-dril     | --verbose     | --no-drill
          """)
  void aBadFlagIsRefusedBeforeAnythingRuns(String flag, String value, String words) {
    Outcome outcome = session.run(DATABASES + SAME, flag, value.replace("@", folder.toString()));
    assertThat(outcome.exits(3).err()).contains(words);
    assertThat(folder.resolve("ledger")).doesNotExist();
  }

  @Test
  void aLedgerThatCannotBeWrittenIsRefused() {
    session.write("ledger", "a file");
    assertThat(session.run(DATABASES + SAME).exits(3).err()).contains("cannot write to the ledger");
  }

  @Test
  void anUnknownCommandGetsTheNearestOne() {
    assertThat(session.tieout("histroy").exits(3).err()).contains("did you mean history");
    assertThat(session.tieout().exits(3).err()).contains("demo", "check-config");
  }

  @Test
  void noOutputReplacesAScriptThatTheRunReads() {
    String script = session.write("setup.sql", "SELECT 1");

    Outcome outcome =
        session.run("setup_file: {a: setup.sql}\n" + DATABASES + SAME, "--rows-out", script);

    assertThat(outcome.exits(3).err()).contains("already reads");
    assertThat(folder.resolve("setup.sql")).hasContent("SELECT 1");
  }
}
