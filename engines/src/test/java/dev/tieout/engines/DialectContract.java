package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.core.access.Cancellation;
import dev.tieout.core.access.Checksum;
import dev.tieout.core.access.Failure;
import dev.tieout.core.access.Queries;
import dev.tieout.core.access.Selection;
import dev.tieout.core.access.Side;
import dev.tieout.core.compare.ComparedText;
import dev.tieout.core.json.Json;
import dev.tieout.core.rules.Column;
import dev.tieout.core.rules.ColumnPair;
import dev.tieout.core.rules.Rule;
import dev.tieout.core.suite.Connection;
import dev.tieout.core.suite.Dataset;
import dev.tieout.core.verdict.GroupLevel;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every dialect must do, on a real server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DialectContract {
  Rig rig;

  /** A column type, a literal for it, and the compared text that must come of it. */
  record Value(String type, String literal, String text) {}

  abstract Engine engine();

  /** The values of types that only this engine has, or spells its own way. */
  abstract List<Value> ownValues();

  /** A query with a column {@code id} that takes minutes. */
  abstract String endlessQuery();

  /** A query with a column {@code id} that fails only after thousands of rows. */
  abstract String queryFailingLate();

  /** Queries that would change table {@code t} if the session let them. */
  abstract List<String> writingQueries();

  abstract boolean hasNativeHash();

  @BeforeAll
  void connect() {
    rig = new Rig(engine(), engine());
  }

  @AfterAll
  void disconnect() {
    if (rig != null) {
      rig.close();
    }
  }

  Stream<Value> values() {
    Stream<Value> common =
        Stream.of(
            new Value("smallint", "-32768", "-32768"),
            new Value("bigint", "-9223372036854775807 - 1", "-9223372036854775808"),
            new Value("bigint", "NULL", null),
            new Value("boolean", "true", "1"),
            new Value("decimal(12,2)", "-0.5", "-0.50"),
            new Value("decimal(12,2)", "0", "0.00"),
            new Value("decimal(20,10)", "0.0000000012", "0.0000000012"),
            new Value("decimal(18,0)", "120000000000000000", "120000000000000000"),
            new Value(
                "decimal(38,9)",
                "'" + "9".repeat(29) + ".123456789'",
                "9".repeat(29) + ".123456789"),
            new Value("double precision", "0.30000000000000004", "0.3"),
            new Value("double precision", "-1.5e-7", "-0.00000015"),
            new Value("float(24)", "14.2203", "14.2203"),
            new Value("varchar(9)", "' é𝄞'' '", " é𝄞' "),
            new Value("varchar(9)", "''", ""),
            new Value(
                "uuid",
                "'0B9F6C1E-0000-4000-8000-00000000000A'",
                "0b9f6c1e-0000-4000-8000-00000000000a"),
            new Value(
                "json",
                "'{\"b\": [1.50, null], \"a\": \"x y\"}'",
                "{\"a\":\"x y\",\"b\":[1.5,null]}"),
            new Value("date", "'0001-01-01'", "0001-01-01"),
            new Value("date", "'1582-10-10'", "1582-10-10"),
            new Value("date", "'9999-12-31'", "9999-12-31"),
            new Value(
                engine().pick("time(6)", "time(6)", "time"), "'23:59:59.25'", "23:59:59.250000"),
            // A wall clock that the test JVM's own zone skips.
            new Value(
                engine().wallClock(), "'2026-03-08 02:30:00.000001'", "2026-03-08 02:30:00.000001"),
            new Value(
                engine().wallClock(), "'1969-12-31 23:59:59.9'", "1969-12-31 23:59:59.900000"));
    return Stream.concat(common, ownValues().stream());
  }

  @ParameterizedTest
  @MethodSource("values")
  void readsAValueAsItsComparedText(Value value) {
    rig.source("k " + value.type(), value.literal()).target("k " + value.type());

    ReconciliationReport report = rig.reconcile("key_columns: [k]");

    assertThat(Rig.rows(report)).containsExactly("MISSING_IN_TARGET " + value.text());
  }

  @ParameterizedTest
  @MethodSource("values")
  void equalValuesPassByChecksumAndDifferFromNull(Value value) {
    String columns = "id int, v " + value.type();
    String[] rows = {"1, " + value.literal(), "2, " + value.literal()};
    rig.source(columns, rows).target(columns, rows);
    for (String hash : List.of("auto", "md5")) {
      ReconciliationReport report =
          rig.reconcile("key_columns: [id]", Rig.FINEST, "hash_algorithm: " + hash);
      assertThat(report.status()).as("%s", report.error()).isEqualTo(Status.PASSED);
    }

    rig.sql(Side.TARGET, "UPDATE t SET v = NULL WHERE id = 2");

    assertThat(Rig.rows(rig.reconcile("key_columns: [id]", Rig.FINEST)))
        .isEqualTo(value.text() == null ? List.of() : List.of("MODIFIED 2 [v]"));
  }

  @Test
  void passesTheProbeOfEachHashThatItDeclares() {
    Queries queries = rig.queries(Side.SOURCE);

    assertThat(queries.hashSignature(Checksum.Hash.MD5)).isPresent();
    assertThat(queries.hashSignature(Checksum.Hash.NATIVE).isPresent()).isEqualTo(hasNativeHash());
  }

  @Test
  void anErrorPartWayThroughTheRowsIsAFailure() {
    Queries queries = rig.queries(Side.SOURCE);
    Queries.Description query = queries.describe(query(queryFailingLate()));

    assertThatThrownBy(() -> readAll(queries, query))
        .isInstanceOf(Failure.class)
        .hasMessageStartingWith("connection source: ")
        .message()
        .containsPattern("division by zero|out of range|late");
  }

  @Test
  void cancellingStopsARunningQuery() {
    Cancellation cancellation = new Cancellation();
    Queries queries = rig.pools.open("source", Duration.ofHours(1), cancellation);
    Queries.Description query = queries.describe(query(endlessQuery()));
    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(cancellation::cancel);

    assertThatThrownBy(() -> readAll(queries, query))
        .isInstanceOfSatisfying(
            Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.CANCELLED));
  }

  @Test
  void aSilentQueryTimesOut() {
    Queries.Description query = rig.queries(Side.SOURCE).describe(query(endlessQuery()));
    Queries impatient = rig.pools.open("source", Duration.ofMillis(200), new Cancellation());

    assertThatThrownBy(() -> readAll(impatient, query)).hasMessageContaining("query_timeout");
  }

  @Test
  void aSuitesSqlCannotWrite() {
    rig.source("id int", "1").target("id int", "1");
    List<String> attempts = new ArrayList<>(writingQueries());
    attempts.add("SELECT id FROM t; DELETE FROM t");
    attempts.add("SELECT id FROM t) x; COMMIT; DELETE FROM t; SELECT * FROM (SELECT id FROM t");
    attempts.add("DELETE FROM t RETURNING id");

    for (String sql : attempts) {
      assertThat(rig.reconcile(sourceQuery(sql)).status()).as(sql).isEqualTo(Status.FAILED);
    }

    assertThat(rig.reconcile().status()).isEqualTo(Status.PASSED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t;",
        "SELECT id FROM t -- why?",
        "SELECT id FROM t; -- it's done (really",
        "/* a; b */ SELECT id FROM t WHERE ';?{x})' <> '' ORDER BY id",
        "WITH kept AS (SELECT id FROM t) SELECT * FROM kept"
      })
  void takesAQueryAsPeopleWriteIt(String sql) {
    rig.source("id int", "1", "2").target("id int", "1", "3");

    assertThat(Rig.rows(rig.reconcile(sourceQuery(sql), "key_columns: [id]", Rig.FINEST)))
        .containsExactly("MISSING_IN_TARGET 2", "MISSING_IN_SOURCE 3");
  }

  @Test
  void quotesNames() {
    String column = engine().pick("\"a\"\"`b; --\"", "`a\"``b; --`", "\"a\"\"`b; --\"");
    rig.source("id int, " + column + " int", "1, 1", "2, 2");
    rig.target("id int, " + column + " int", "1, 1", "2, 3");

    assertThat(Rig.rows(rig.reconcile("key_columns: [id]", Rig.FINEST)))
        .containsExactly("MODIFIED 2 [a\"`b; --]");
  }

  @Test
  void namesAMissingTableAndItsConnection() {
    assertThat(rig.reconcile("source: {connection: source, table: nowhere}").error())
        .startsWith("connection source: ")
        .contains("nowhere")
        .doesNotContain("\n", "LIMIT");
  }

  @Test
  void groupsTextByCodePointWhateverItsCollation() {
    String start = "x".repeat(2000);
    String text =
        engine().pick("text", "text COLLATE utf8mb4_general_ci", "varchar COLLATE NOCASE");
    rig.source(
        "g " + text + ", n int",
        "'a', 1",
        "'A', 2",
        "'a ', 3",
        "'" + start + "1', 4",
        "'" + start + "2', 5");
    rig.target(
        "g " + text + ", n int",
        "'a', 2",
        "'A', 1",
        "'a ', 3",
        "'" + start + "1', 5",
        "'" + start + "2', 4");

    ReconciliationReport report =
        rig.reconcile(
            "mode: aggregate",
            "aggregate: {group_columns: [g], measures: [{column: n, function: SUM}]}");

    assertThat(report.levels())
        .singleElement()
        .extracting(GroupLevel::groups, GroupLevel::mismatched)
        .containsExactly(5L, 4L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bigint|i * i * i - 1000000|9223372036854775807",
        "decimal(30,0)|i * 7|100000000000000000000000000",
        "date|DATE '1960-01-01' + INTERVAL '1' DAY * i|DATE '0001-01-01'",
        "timestamp|TIMESTAMP '1969-12-31 23:58:00.5' + INTERVAL '1' SECOND * i|DATE '3000-01-01'"
      })
  void segmentsCoverEveryRowOnce(String type, String key, String outlier) {
    String column = type.replace("timestamp", engine().wallClock());
    String value =
        engine() == Engine.MARIADB
            ? key.replaceAll("INTERVAL '1' (\\w+) \\* i", "INTERVAL i $1")
            : key;
    for (Side side : Side.values()) {
      rig.table(
          side,
          "k " + column + ", v int",
          "NULL, " + side.ordinal(),
          outlier + ", " + side.ordinal());
      String changed = side.of("0", "CASE WHEN i % 500 = 0 THEN 1 ELSE 0 END");
      rig.sql(
          side,
          "INSERT INTO t SELECT " + value + ", " + changed + " FROM " + engine().series(20_000));
      rig.sql(
          side, "CREATE INDEX t_k ON t (k); " + engine().pick("ANALYZE t", "ANALYZE TABLE t", ""));
    }

    ReconciliationReport report =
        rig.reconcile(
            "key_columns: [k]", "hash_algorithm: md5", "bisection: {factor: 4, threshold: 200}");

    assertThat(report.summary())
        .as("%s", report.error())
        .isEqualTo(new Summary(0, 0, 42, 0, false));
    assertThat(report.source().count()).isEqualTo(20_002);
    assertThat(report.warnings()).isEmpty();
    assertThat(report.segments()).hasSizeGreaterThan(1);
    assertThat(report.source().rowsFetched()).isLessThan(8000);
  }

  @Test
  void oneConnectionWithOneSessionCanBeBothSides() {
    Connection single =
        new Connection(engine().createDatabase(), null, 1, false, false, false, true);
    try (Rig narrow = new Rig(single, single)) {
      narrow.sql(Side.SOURCE, "CREATE TABLE t AS SELECT i AS id FROM " + engine().series(30_000));

      ReconciliationReport report =
          narrow.reconcile(
              "target: {connection: source, table: t, where: id <> 7}",
              "bisection: {threshold: 99999}");

      assertThat(Rig.rows(report)).containsExactly("MISSING_IN_TARGET 7");
    }
  }

  private static String sourceQuery(String sql) {
    return "source: {connection: source, query: " + Json.write(sql) + "}";
  }

  private static Dataset query(String sql) {
    return new Dataset("source", null, sql, null, List.of(), List.of());
  }

  private static void readAll(Queries queries, Queries.Description query) {
    Column id = query.columns().get(0);
    List<ColumnPair> pairs = List.of(new ColumnPair(id, id, Rule.of(Rule.Form.PLACES)));
    queries.read(
        query.relation(),
        List.of(id),
        Selection.all(Side.SOURCE),
        ComparedText.sink(pairs, Side.SOURCE, row -> {}));
  }
}
