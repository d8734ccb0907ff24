package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.Session.Outcome;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.RowFinding;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One table, against its export as people and spreadsheets save it. */
class CsvTest {
  private static final String CLEAN =
      """
      id,zip,name,amount,day,seen,paid
      1,08010,Zoë €,1234.50,2026-01-02,2026-01-02 10:00:00,true
      2,10115,"",-0.25,2026-03-04,2026-03-04 23:59:59,false
      3,,"Lee ""Jr""\",,2026-12-25,,
      """;

  @TempDir static Path folder;
  private static Session session;

  @BeforeAll
  static void createTable() throws SQLException {
    session = new Session(folder);
    try (Connection database =
        DriverManager.getConnection("jdbc:duckdb:" + session.path("shop.duckdb"))) {
      database
          .createStatement()
          .execute(
              """
          CREATE TABLE t (id int PRIMARY KEY, zip text, name text, amount decimal(9, 2), day date, seen timestamp_s, paid boolean);
          INSERT INTO t VALUES (1, '08010', 'Zoë €', 1234.5, '2026-01-02', '2026-01-02 10:00:00', true),
            (2, '10115', '', -0.25, '2026-03-04', '2026-03-04 23:59:59', false),
            (3, NULL, 'Lee "Jr"', NULL, '2026-12-25', NULL, NULL);
          COPY t TO '%s'
          """
                  .formatted(session.path("t.parquet")));
    }
  }

  @Test
  void aFileAsItIsReallySavedGivesTheCleanResult() throws IOException {
    String semicolons = CLEAN.replace(',', ';');
    Map<String, String> saved =
        Map.ofEntries(
            Map.entry("clean", CLEAN),
            Map.entry("mark and CRLF", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
            Map.entry("tabs, no last line end", CLEAN.replace(',', '\t').replaceFirst("\n\\z", "")),
            Map.entry(
                "decimal commas",
                semicolons.replace("1234.50", "1.234,50").replace("-0.25", "-0,25")),
            Map.entry("thousands", CLEAN.replace("1234.50", "\"1,234.50\"")),
            Map.entry("sep line", "sep=;\n" + semicolons),
            Map.entry("blank rows", "\n" + CLEAN.replace("\n2,", "\n\n,,,,,,\n2,") + "\n\n"),
            Map.entry("title", "Orders\r\n\r\nExported by,Ann\r\n" + CLEAN.replace("\n", "\r\n")),
            Map.entry("padded title", "\"Orders,\nMarch\",,,,,,\n,,,,,,\n" + CLEAN),
            Map.entry("margins", CLEAN.replaceAll("(?m)^(.+)$", ",$1,")),
            Map.entry("header", CLEAN.replace("id,zip,name", "ID, Zip ,NAME")),
            Map.entry("day first", CLEAN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3/$2/$1")),
            Map.entry("month first", CLEAN.replaceAll("(\\d{4})-0?(\\d+)-0?(\\d+)", "$2/$3/$1")),
            Map.entry(
                "offset", CLEAN.replace(" 10:00:00", "T11:30+01:30").replace(":59:59", ":59:59Z")),
            Map.entry(
                "spellings",
                CLEAN
                    .replace("true", "TRUE")
                    .replace("false", "0")
                    .replace("-0.25", "-2.5E-1")
                    .replace("\n1,", "\n1.0,")));
    for (Map.Entry<String, String> file : saved.entrySet()) {
      Outcome outcome = diff(file.getValue(), UTF_8, "-o", "json");
      assertThat(outcome.exitCode()).as(file.getKey() + outcome).isZero();
      assertThat(only(outcome).source().count()).as(file.getKey()).isEqualTo(3);
    }
  }

  @Test
  void anUnclearFileIsRefusedWithACommandThatSettlesIt() throws IOException {
    String twoRows = CLEAN.substring(0, CLEAN.indexOf("3,,"));
    String[] two = {"--target-where", "id < 3"};
    settles(diff(CLEAN, Charset.forName("windows-1252")), "not text in the encoding UTF-8", 0);
    settles(diff(CLEAN, UTF_16), "not text in the encoding UTF-8", 1);
    settles(
        diff(twoRows.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3/$2/$1"), UTF_8, two),
        "column day in row 1",
        0);
    settles(
        diff(twoRows.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$2/$3/$1"), UTF_8, two),
        "in two ways",
        1);
    settles(
        diff(CLEAN.replaceAll("20(\\d\\d)-(\\d\\d)-(\\d\\d)", "$3.$2.$1"), UTF_8),
        "four digits",
        0);
    settles(
        diff(
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d")
                .matcher(CLEAN)
                .replaceAll(
                    day ->
                        LocalDate.parse(day.group())
                            .format(DateTimeFormatter.ofPattern("dd-MMM-yy", Locale.ENGLISH))),
            UTF_8),
        "four digits",
        0);
    settles(
        diff("id,amount\n2,\"-0,250\"\n1,\"1234,5\"\n3,\\N", UTF_8, "--columns", "amount"),
        "row 3",
        0);
    settles(
        diff(
            "id;amount\n1;1.234",
            UTF_8,
            "--columns",
            "amount",
            "--where",
            "id = 1",
            "--tolerance",
            "0.5",
            "--fail-on",
            "mismatched"),
        "in two ways",
        1);
    settles(diff(CLEAN.substring(CLEAN.indexOf('\n') + 1), UTF_8), "header", 1);
  }

  @Test
  void aCellOrLineThatCannotBeReadIsNamedWithoutItsValue() throws IOException {
    Map<String, String> broken =
        Map.of(
            CLEAN.replace("-0.25", "secret"),
            "column amount in row 2 below the header is not a number",
            CLEAN.replace("2026-12-25", "2026-02-30"),
            "column day in row 3 below the header is not a date",
            CLEAN.replace("2026-12-25", "2026-12-25 08:00"),
            "not a date without a time of day",
            CLEAN + "secret total,9\n",
            "line 5 has fewer cells",
            CLEAN.replace("Zoë €", "Zoë, secret"),
            "line 2 has more cells",
            CLEAN + "4,1,\"secret,,,,\n",
            "line 5",
            CLEAN.replace("zip", "NAME"),
            "name of an earlier one",
            "",
            "is empty");
    for (Map.Entry<String, String> file : broken.entrySet()) {
      assertThat(diff(file.getKey(), UTF_8).exits(3).err())
          .contains(file.getValue())
          .doesNotContain("secret");
    }
    String dirty = CLEAN.replace("-0.25", "secret");
    assertThat(diff(dirty, UTF_8, "--show-values").err()).contains("\"secret\"");
    diff(dirty, UTF_8, "--columns", "zip,day").exits(0);
  }

  @Test
  void nothingIsRoundedOrTrimmedIntoEquality() throws IOException {
    String changed =
        CLEAN
            .replace("08010", "8010")
            .replace("1234.50", "1234.504")
            .replace("10:00:00", "10:00:00.4")
            .replace("10115,\"\"", "10115,")
            .replace("false", "2")
            .replace("3,,", "3,\"\",");
    assertThat(only(diff(changed, UTF_8, "-o", "json").exits(1)).rows().sample())
        .extracting(RowFinding::columns)
        .containsExactly(List.of("zip", "amount", "seen"), List.of("name", "paid"), List.of("zip"));
    diff(CLEAN.replace("1234.50", "1234.5").replace("-0.25", "-0.3"), UTF_8).exits(1);
    diff(CLEAN.replace("\n1,", "\n1.4,"), UTF_8).exits(1);
  }

  @Test
  void textThatOnlyLooksAlikeIsExplainedWithTheFlagsThatAcceptIt() throws IOException {
    Outcome outcome =
        diff(CLEAN.replace("Zoë €", " ZOË € ").replace("3,,", "3,\"\","), UTF_8).exits(1);
    assertThat(outcome.out()).contains("--empty-as-null --ignore-case --trim");
    session.tieout(Commandlines.offered(outcome.out()).get(0)).exits(0);

    String spaced = "id, zip, name\n1, 08010, Zoë €\n2, 10115,\"\"\n";
    assertThat(diff(spaced, UTF_8, "--columns", "zip").exits(1).out()).contains("a space follows");
  }

  @Test
  void aGivenDateFormatWinsOverWhatLooksLikeIso() throws IOException {
    String swapped = CLEAN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$1-$3-$2");
    diff(swapped, UTF_8, "--date-format", "%Y-%d-%m").exits(0);
  }

  @Test
  void twoFilesAreComparedByValueButCodesStayText() {
    String clean = session.write("a.csv", CLEAN);
    String german =
        CLEAN
            .replace(',', ';')
            .replace("1234.50", "1234,5")
            .replace("-0.25", "-0,25")
            .replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3.$2.$1");
    session.withLedger("diff", clean, session.write("b.csv", german), "--key", "id").exits(0);
    String changed =
        session.write("b.csv", CLEAN.replace("08010", "8010").replace("-0.25", "-0.26"));
    assertThat(
            only(session
                    .withLedger(
                        "diff", clean, changed, "--key", "id", "--tolerance", "0.01", "-o", "json")
                    .exits(1))
                .rows()
                .sample())
        .extracting(RowFinding::columns)
        .containsExactly(List.of("zip"));
  }

  @Test
  void aSuiteNamesFilesAsConnections() {
    session.write("a1.csv", "id\n9\n");
    session.write("a[1].csv", CLEAN.replace(',', '|'));
    String suite =
        """
        connections:
          export: {file: {path: "a[1].csv", delimiter: "|"}}
          lake: {file: {path: t.parquet}}
        defaults: {source: {connection: export}, target: {connection: lake}}
        reconciliations:
          rows: {key_columns: [id], hash_algorithm: md5, source: {where: amount > 5}, target: {where: id = 1}}
          sums: {mode: aggregate, aggregate: {measures: [{column: amount, function: SUM}], group_columns: [day]}}
        """;
    assertThat(session.run(suite, "-o", "json").exits(0).report().reconciliations())
        .extracting(report -> report.source().count())
        .containsExactly(1L, 3L);
    session.write("a[1].csv", CLEAN.replace(',', '|').replace("-0.25", "n/a"));
    assertThat(session.run(suite).exits(2).out()).contains("null_text: 'n/a'");
  }

  private static void settles(Outcome refusal, String cause, int choice) {
    assertThat(refusal.exits(3).err()).contains(cause);
    session.tieout(Commandlines.offered(refusal.err()).get(choice)).exits(0);
  }

  private static ReconciliationReport only(Outcome outcome) {
    return outcome.report().reconciliations().get(0);
  }

  private static Outcome diff(String csv, Charset charset, String... flags) throws IOException {
    String file = Files.write(folder.resolve("it's here.csv"), csv.getBytes(charset)).toString();
    return session.withLedger(
        Stream.concat(Stream.of("diff", file, session.path("shop.duckdb"), "t"), Stream.of(flags))
            .toArray(String[]::new));
  }
}
