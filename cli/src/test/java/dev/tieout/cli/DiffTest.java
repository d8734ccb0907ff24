package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
  private static TestDatabase database;
  private static String url;

  @TempDir Path folder;
  private Session session;

  @BeforeAll
  static void createTables() {
    database = TestServers.postgres().createDatabase();
    url = Commandlines.url("postgresql", database);
    database.execute(
        """
        CREATE TABLE orders (order_id int PRIMARY KEY, region text, amount numeric(9, 2), rate numeric, note text);
        INSERT INTO orders VALUES (1, 'n', 10, 0.12345678901234567891, 'a'), (2, 'n', 20, 1, 'b'), (3, 's', 30, 1, 'c');
        CREATE TABLE copy AS TABLE orders;
        UPDATE copy SET amount = 20.01 WHERE order_id = 2;
        CREATE TABLE twin AS TABLE copy;
        CREATE TABLE narrow AS SELECT order_id, CAST(rate AS numeric(9, 2)) AS "Rate" FROM orders
        """);
  }

  @BeforeEach
  void open() {
    session = new Session(folder);
  }

  @Test
  void theKeyIsEitherSidesPrimaryKey() {
    for (List<String> tables :
        List.of(List.of("orders", "copy"), List.of("copy", "public.ORDERS"))) {
      ReconciliationReport report = json(1, url, tables.get(0), url, tables.get(1));
      assertThat(report.rows().sample())
          .singleElement()
          .satisfies(row -> assertThat(row.key()).isEqualTo(Map.of("order_id", "2")));
    }
    assertThat(diff(url, "copy", url, "twin").exits(0).err())
        .contains("no primary key", "--key order_id");
  }

  @Test
  void lostDigitsAreAMismatchUnlessAllowed() {
    assertThat(
            json(1, url, "orders", url, "narrow", "--columns", "rate").rows().summary().modified())
        .isOne();
    assertThat(
            json(0, url, "orders", url, "narrow", "--columns", "rate", "--allow-lost-digits")
                .status())
        .isEqualTo(Status.WITHIN_THRESHOLD);
  }

  @Test
  void lostDigitsComeWithTheFlagThatAcceptsThem() {
    assertThat(diff(url, "orders", url, "narrow", "--columns", "rate").exits(1).out())
        .contains(" --allow-lost-digits");
  }

  @Test
  void oneTableUnderTwoSpellingsFails() {
    assertThat(json(2, url, "orders", url, "public.ORDERS").error()).contains("same table");
  }

  @Test
  void theFlagsShapeTheComparison() {
    assertThat(json(0, url, "orders", url, "copy", "--tolerance", "0.01").status())
        .isEqualTo(Status.WITHIN_THRESHOLD);
    json(1, url, "orders", url, "copy", "--tolerance", "0.009");
    json(0, url, "orders", url, "copy", "--columns", "region,note");
    json(0, url, "orders", url, "copy", "--where", "region = '{{ r }}'", "--var", "r=s");
    json(0, url, "orders", url, "copy", "--mode", "row_count");
    json(1, url, "orders", url, "copy", "--mode", "parity");
    json(0, url, "orders", url, "copy", "--mode", "aggregate", "--tolerance", "1");
    json(
        1,
        url,
        "orders",
        url,
        "copy",
        "--mode",
        "aggregate",
        "--tolerance",
        "99",
        "--source-where",
        "order_id > 1");
    assertThat(
            json(1, url, "orders", url, "copy", "--mode", "aggregate", "--group-by", "region")
                .totals()
                .groups())
        .extracting(group -> group.key().get("region"))
        .containsExactly("n");
    assertThat(diff(url, "orders", url, "copy").out()).doesNotContain("20.01");
    assertThat(diff(url, "orders", url, "copy", "--show-values").out()).contains("20.01");
  }

  @Test
  void eachRefusalOffersTheCommandThatGetsFurther() {
    String export =
        session.write("march export.csv", "Order ID,Amount,Checked by\n1,10,Ann\n2,20.00,Ann\n");
    session.environment.put("TIEOUT_TARGET_PASSWORD", database.password());
    Outcome outcome = diff(export, url, "order", "--key", "order_id", "--where", "region = 'n'");
    for (String cause :
        List.of(
            "no table order",
            "no column order_id",
            "source has 3 columns but target has 5",
            "refuses --where")) {
      assertThat(outcome.exits(3).err())
          .contains(cause)
          .doesNotContain(":" + database.password() + "@");
      outcome = session.tieout(Commandlines.offered(outcome.err()).get(0));
    }
    assertThat(outcome.exits(0).out()).contains("2 rows");
  }

  @Test
  void aLikelyRenameIsOfferedButNeverAssumed() {
    String export = session.write("export.csv", "ID,Total amount,Note\n1,10,a\n2,21,b\n3,30,c\n");
    session.environment.put("TIEOUT_TARGET_PASSWORD", database.password());

    String refusal = diff(export, url, "orders").exits(3).err();

    assertThat(refusal).contains("If ID is order_id, Total amount is amount:", "only the 1 column");
    List<String[]> offers = Commandlines.offered(refusal);
    assertThat(session.tieout(offers.get(0)).exits(1).out()).contains("1 modified", "Total amount");
    session.tieout(offers.get(1)).exits(0);
  }

  @Test
  void columnsPairByPositionOnlyWhereAFileHasNoNames() {
    String rows = "1,Oslo,Bergen\n2,Cork,Derry\n";
    String before = session.write("before.csv", "id,billing_city,shipping_city\n" + rows);
    String swapped = session.write("after.csv", "id,ship_to,bill_to\n" + rows);

    assertThat(diff(before, swapped).exits(3).err()).contains("--map billing_city=NAME_IN_TARGET");
    diff(before, swapped, "--map", "billing_city=bill_to", "--map", "shipping_city=ship_to")
        .exits(1);
    String bare = session.write("bare.csv", "1,n,10,1,a\n");
    diff(bare, url, "orders", "--no-header").exits(1);
  }

  @Test
  void aNumberWithoutAScaleKeepsEveryDigit() {
    String rest = "\n2,1.0\n3,1\n";
    json(
        0,
        session.write("a.csv", "order_id,rate\n1,0.12345678901234567891" + rest),
        url,
        "orders",
        "--columns",
        "rate");
    json(
        1,
        session.write("a.csv", "order_id,rate\n1,0.1234567890123456789" + rest),
        url,
        "orders",
        "--columns",
        "rate");
  }

  @Test
  void aPasswordReachesNoOutputAndNoLedger() throws IOException {
    String wrong = url.replace(":" + database.password() + "@", ":hunter2@");
    List<Outcome> outcomes =
        List.of(
            diff(wrong, "orders", url, "copy", "--audit-log", session.path("log.json")).exits(2),
            diff(database.jdbcUrl() + "?user=x&password=hunter2", "orders", url, "copy").exits(2),
            diff(url, wrong, "copy").exits(3),
            diff(url, "orders", url, "copy", wrong).exits(3),
            diff(url, "orders", url, "copy", "--password=hunter2").exits(3));
    assertThat(outcomes.get(0).err()).contains("TIEOUT_SOURCE_PASSWORD");
    assertThat(outcomes.toString()).doesNotContain("hunter2");
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(new String(Files.readAllBytes(file), ISO_8859_1))
                      .doesNotContain("hunter2"));
    }
  }

  @Test
  void aFileTakesNoTable() {
    String export = session.write("a.csv", "order_id\n1\n");
    assertThat(diff(export, "orders", url, "orders").exits(3).err()).contains("takes no table");
  }

  @Test
  void anInputIsNotOverwritten() {
    String export = session.write("a.csv", "order_id,note\n1,a\n");
    diff(export, url, "orders", "--columns", "note", "--rows-out", export).exits(3);
    assertThat(Path.of(export)).hasContent("order_id,note\n1,a\n");
  }

  private ReconciliationReport json(int exitCode, String... words) {
    return diff(Stream.concat(Stream.of(words), Stream.of("-o", "json")).toArray(String[]::new))
        .exits(exitCode)
        .report()
        .reconciliations()
        .get(0);
  }

  private Outcome diff(String... words) {
    return session.withLedger(
        Stream.concat(Stream.of("diff"), Stream.of(words)).toArray(String[]::new));
  }
}
