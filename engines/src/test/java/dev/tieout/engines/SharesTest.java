package dev.tieout.engines;

import static dev.tieout.core.side.Side.SOURCE;
import static dev.tieout.core.side.Side.TARGET;
import static dev.tieout.engines.Engine.MARIADB;
import static dev.tieout.engines.Engine.POSTGRES;
import static org.apache.commons.codec.digest.DigestUtils.md5;
import static org.apache.commons.codec.digest.DigestUtils.md5Hex;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.connection.Connection;
import dev.tieout.core.side.Side;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.core.verdict.Status;
import dev.tieout.core.verdict.Summary;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that each side cuts in its own order give the verdict of one undivided read. */
class SharesTest {
  @RegisterExtension static final Rigs RIGS = new Rigs();

  private static final int ROWS = 9000;
  private static final String KEY = "key_columns: [id]";
  private static final String IN_PIECES = "bisection: {threshold: 32}";
  private static final String WHOLE = "bisection: {threshold: 100000}";
  private static final String ALIGNED = "\"aligned\":true";
  private static final String SUMMED = "\"aligned\":false";
  private static final String CASELESS = "varchar(40) COLLATE utf8mb4_general_ci";
  private static final String BY_CODE_POINT = "text COLLATE \"C\"";

  /** Among lower-case keys, each lies elsewhere in a caseless order than by code point. */
  private static final List<String> STRAYS =
      List.of("'B7'", "'E1'", "'C9'", "'D4'", "'é5'", "'à3'", "'ça'");

  private static final IntFunction<String> HEX = row -> "'" + md5Hex("" + row) + "'";
  private static final IntFunction<String> MIXED_CASE =
      row -> "'" + Base64.getUrlEncoder().encodeToString(md5("" + row)) + "'";
  private static final IntFunction<String> UUIDS =
      row -> "'" + UUID.nameUUIDFromBytes(md5("" + row)) + "'";

  static Stream<Arguments> keys() {
    return Stream.of(
        Arguments.of(BY_CODE_POINT, MARIADB, CASELESS, HEX, ALIGNED),
        Arguments.of(BY_CODE_POINT, MARIADB, CASELESS, MIXED_CASE, SUMMED),
        Arguments.of("text", MARIADB, "char(32)", HEX, SUMMED),
        Arguments.of("uuid", MARIADB, "uuid", UUIDS, SUMMED),
        Arguments.of("uuid", MARIADB, "char(36)", UUIDS, SUMMED),
        Arguments.of("uuid", POSTGRES, "uuid", UUIDS, ALIGNED),
        Arguments.of(
            "numeric(9,2)",
            MARIADB,
            "decimal(9,2)",
            (IntFunction<String>) row -> row * row / 100 + "." + row % 100,
            ALIGNED),
        Arguments.of(
            "text",
            MARIADB,
            CASELESS,
            (IntFunction<String>) row -> "'" + List.of("customer/", "顧客").get(row % 2) + row + "'",
            ALIGNED));
  }

  @ParameterizedTest(name = "{0} to {1} {2}, {4}")
  @MethodSource("keys")
  void anyIndexedKeyIsShared(
      String sourceType, Engine engine, String targetType, IntFunction<String> key, String way) {
    Rig rig = RIGS.of(POSTGRES, engine);
    List<String> rows = IntStream.range(0, ROWS).mapToObj(row -> key.apply(row) + ", 0").toList();
    fill(rig, SOURCE, POSTGRES, sourceType, rows);
    fill(rig, TARGET, engine, targetType, rows);
    assertThat(streamed(rig, KEY, IN_PIECES).status()).isEqualTo(Status.PASSED);
    assertThat(rig.messages).contains(way, "\"share\":4");

    rig.sql(
            SOURCE,
            "INSERT INTO t VALUES (NULL, 1), (%s, 1); DELETE FROM t WHERE id = %s"
                .formatted(key.apply(5), key.apply(6)))
        .sql(
            TARGET,
            "INSERT INTO t VALUES (NULL, 2); DELETE FROM t WHERE id = %s; UPDATE t SET v = 1 WHERE id = %s"
                .formatted(key.apply(7), key.apply(8)));

    assertThat(cutOrNot(rig, KEY).rows().summary()).isEqualTo(new Summary(2, 1, 2, 0, false));
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 3000})
  void sidesThatSortUnalikeAreReadOnceHoweverManyRowsDiffer(int differing) {
    Rig rig = RIGS.of(POSTGRES, MARIADB);
    List<String> rows =
        IntStream.range(0, ROWS).mapToObj(row -> MIXED_CASE.apply(row) + ", " + row).toList();
    fill(rig, SOURCE, POSTGRES, BY_CODE_POINT, rows);
    fill(rig, TARGET, MARIADB, CASELESS, rows);
    rig.sql(TARGET, "UPDATE t SET v = -1 WHERE v < " + differing);

    ReconciliationReport report = streamed(rig, KEY, IN_PIECES);

    assertThat(report.rows().summary().differences()).isEqualTo(differing);
    assertThat(report.target().count()).isEqualTo(ROWS);
    assertThat(report.target().rowsFetched()).isLessThan(ROWS * 3L / 2);
  }

  @Test
  void aKeyThatTheSidesSortIntoDifferentSharesMeetsItsTwin() {
    Rig rig = withStrays();

    ReconciliationReport report = cutOrNot(rig, KEY);

    assertThat(Rig.rows(report))
        .containsExactly(
            "MODIFIED B7 [v]",
            "MISSING_IN_SOURCE C9",
            "MISSING_IN_TARGET D4",
            "MISSING_IN_SOURCE F2",
            "MISSING_IN_TARGET à3 x2");
    assertThat(rig.messages).contains(ALIGNED);
  }

  @Test
  void straysAloneAreNoDifferenceEvenToARunThatStopsAtTheFirst() {
    Rig rig = RIGS.of(POSTGRES, MARIADB);
    fill(rig, SOURCE, POSTGRES, BY_CODE_POINT, hexAndStrays());
    fill(rig, TARGET, MARIADB, CASELESS, hexAndStrays());

    assertThat(
            rig.reconcile(
                    Rig.definition("", KEY, IN_PIECES), false, rig.answering("hashes", Set.of()))
                .status())
        .isEqualTo(Status.PASSED);
    assertThat(rig.messages).contains(ALIGNED);
  }

  @Test
  void aConnectionThatForbidsStreamingFetchesNoStray() {
    Connection metered = Rig.connection(POSTGRES.createDatabase(), /* allowStreaming= */ false);
    try (Rig rig = new Rig(metered, Connection.to(MARIADB.createDatabase()))) {
      fill(rig, SOURCE, POSTGRES, BY_CODE_POINT, hexAndStrays());
      fill(rig, TARGET, MARIADB, CASELESS, hexAndStrays());

      assertThat(rig.reconcile(KEY, IN_PIECES).status()).isEqualTo(Status.PASSED);
      assertThat(rig.messages).contains(SUMMED).doesNotContain("\"fetch\"");
    }
  }

  @Test
  void confirmFindsStraysAgain() {
    Rig rig = withStrays();
    rig.beforeAttempt =
        attempt ->
            rig.sql(TARGET, "UPDATE t SET v = 0 WHERE id = 'B7'; DELETE FROM t WHERE id = 'F2'")
                .sql(SOURCE, "DELETE FROM t WHERE id = 'à3'");

    ReconciliationReport report = streamed(rig, KEY, IN_PIECES, "confirm: {attempts: 1}");
    rig.beforeAttempt = attempt -> {};

    assertThat(Rig.rows(report))
        .containsExactly("MISSING_IN_SOURCE C9", "MISSING_IN_TARGET D4", "MISSING_IN_SOURCE à3");
  }

  @Test
  void aKeyThatTheTargetsCharacterSetLacksIsMissingThere() {
    Rig rig = RIGS.of(POSTGRES, MARIADB);
    fill(rig, SOURCE, POSTGRES, BY_CODE_POINT, hexAndStrays());
    fill(rig, TARGET, MARIADB, "varchar(40) CHARACTER SET latin1", hexAndStrays());
    rig.sql(SOURCE, "INSERT INTO t VALUES ('a🙂', 0)");

    assertThat(Rig.rows(cutOrNot(rig, KEY))).containsExactly("MISSING_IN_TARGET a🙂");
  }

  @Test
  void oneValueOfTheFirstColumnIsDividedByTheNext() {
    Rig rig = RIGS.of(MARIADB, MARIADB);
    for (Side side : Side.values()) {
      rig.table(side, "tenant int, id varchar(32), v int, KEY (tenant, id, v)")
          .sql(
              side,
              "INSERT INTO t SELECT IF(i < 20, i, 7), NULLIF(md5(i), md5(99)), (i IN (3, 99, 500)) * %s FROM %s; ANALYZE TABLE t"
                  .formatted(side.ordinal(), MARIADB.series(ROWS)));
    }

    assertThat(cutOrNot(rig, "key_columns: [id, tenant]").rows().summary().modified()).isEqualTo(3);
    assertThat(rig.messages).contains("\"AT\",\"7\"", "\"share\":4");
  }

  @Test
  void aZeroDateLiesInOnePiece() {
    Rig rig = RIGS.of(MARIADB, MARIADB);
    for (Side side : Side.values()) {
      rig.table(side, "id datetime NOT NULL, v int, KEY (id, v)")
          .sql(
              side,
              "INSERT INTO t SELECT TIMESTAMP '2020-01-01 00:00:00' + INTERVAL i HOUR, 0 FROM "
                  + MARIADB.series(side.of(ROWS, ROWS - 500))
                  + "; ANALYZE TABLE t");
    }
    rig.sql(TARGET, "SET sql_mode = ''; INSERT INTO t VALUES (0, 0)");

    assertThat(cutOrNot(rig, KEY).rows().summary()).isEqualTo(new Summary(500, 1, 0, 0, false));
    assertThat(rig.messages).contains(ALIGNED);
  }

  @ParameterizedTest
  @ValueSource(strings = {KEY, "mode: row_checksum"})
  void aTableWithNoIndexIsSharedByItsPages(String key) {
    Rig rig = RIGS.of(POSTGRES, POSTGRES);
    for (Side side : Side.values()) {
      rig.table(side, "id text, v int")
          .sql(
              side,
              "INSERT INTO t SELECT md5(concat(i)), CAST(i = %s AS int) FROM %s ORDER BY %s; ANALYZE t"
                  .formatted(side.of(0, 77), POSTGRES.series(ROWS), side.of("i", "1")));
    }

    ReconciliationReport report = rig.reconcile(key, IN_PIECES);

    assertThat(rig.messages).contains(SUMMED, "\"share\":2");
    assertThat(Rig.rows(report)).isNotEmpty().isEqualTo(Rig.rows(rig.reconcile(key, WHOLE)));
    assertThat(report.target().count()).isEqualTo(ROWS);
    assertThat(report.target().rowsFetched()).isLessThan(100);
  }

  @Test
  void underCountOnlyNoKeyTravels() {
    Rig rig = withStrays();

    ReconciliationReport report = streamed(rig, KEY, IN_PIECES, "reporting: {level: count_only}");

    assertThat(report.rows().summary()).isEqualTo(new Summary(3, 2, 1, 0, false));
    assertThat(rig.messages)
        .contains(ALIGNED)
        .doesNotContainPattern("\"[0-9a-f]{32}\"|\"(B7|C9|D4|F2|à3)\"");
  }

  private static Rig withStrays() {
    Rig rig = RIGS.of(POSTGRES, MARIADB);
    fill(rig, SOURCE, POSTGRES, BY_CODE_POINT, hexAndStrays());
    fill(rig, TARGET, MARIADB, CASELESS, hexAndStrays());
    return rig.sql(SOURCE, "INSERT INTO t VALUES ('à3', 0), ('à3', 0)")
        .sql(
            TARGET,
            "UPDATE t SET v = 1 WHERE id = 'B7'; INSERT INTO t VALUES ('C9', 0), ('F2', 0); DELETE FROM t WHERE id = 'D4'");
  }

  private static List<String> hexAndStrays() {
    return Stream.concat(IntStream.range(0, ROWS).mapToObj(HEX), STRAYS.stream())
        .map(key -> key + ", 0")
        .toList();
  }

  private static void fill(Rig rig, Side side, Engine engine, String type, List<String> rows) {
    rig.table(side, "id " + type + ", v int", rows.stream().sorted().toArray(String[]::new))
        .sql(
            side,
            "CREATE INDEX t_id ON t (id); " + engine.pick("ANALYZE t", "ANALYZE TABLE t", ""));
  }

  /** Compares whole, and in pieces both by checksum and by streaming, which must all agree. */
  private static ReconciliationReport cutOrNot(Rig rig, String key) {
    ReconciliationReport whole = rig.reconcile(key, WHOLE);
    assertThat(
            List.of(
                rig.reconcile(key, IN_PIECES),
                rig.reconcile(key, IN_PIECES, "hash_algorithm: md5"),
                streamed(rig, key, IN_PIECES)))
        .allSatisfy(
            cut ->
                assertThat(cut)
                    .usingRecursiveComparison()
                    .comparingOnlyFields(
                        "status",
                        "error",
                        "warnings",
                        "source.count",
                        "target.count",
                        "rows.summary",
                        "rows.sample")
                    .isEqualTo(whole));
    return whole;
  }

  private static ReconciliationReport streamed(Rig rig, String... lines) {
    return rig.reconcile(Rig.definition("", lines), true, rig.answering("hashes", Set.of()));
  }
}
