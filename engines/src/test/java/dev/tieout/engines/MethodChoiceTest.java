package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Queries;
import dev.tieout.core.connection.Connection;
import dev.tieout.core.side.Side;
import dev.tieout.core.suite.Reconciliation;
import dev.tieout.core.verdict.ReconciliationReport;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When rows are hashed and when they are streamed, and what each costs the databases. */
class MethodChoiceTest {
  private static final int ROWS = 60_000;
  private static final String KEY = "key_columns: [id]";
  private static final String SMALL_RANGES = "bisection: {threshold: 640}";

  @Test
  void aFewDifferencesCostAFewBuckets() {
    try (Rig rig = filled(new Rig(Engine.POSTGRES, Engine.POSTGRES), "i", 20_000, true)) {
      ReconciliationReport report = rig.reconcile(KEY, SMALL_RANGES);

      assertThat(report.rows().summary().modified()).isEqualTo(3);
      assertThat(report.terms().strategy().hash()).isEqualTo("native");
      assertThat(report.target().rowsFetched()).isLessThan(100);
    }
  }

  @Test
  void differencesEverywhereAreStreamedWithoutChecksums() {
    try (Rig rig = filled(new Rig(Engine.POSTGRES, Engine.POSTGRES), "i", 10, true)) {
      ReconciliationReport report = rig.reconcile(KEY, SMALL_RANGES);

      assertThat(report.rows().summary().modified()).isEqualTo(ROWS / 10);
      assertThat(report.terms().strategy().method()).isEqualTo("stream");
    }
  }

  @ParameterizedTest
  @CsvSource({"md5(concat(i)), true", "i, false"})
  void aKeyWithoutRangesCostsOneFetchHoweverManyRowsDiffer(String key, boolean indexed) {
    try (Rig rig = filled(new Rig(Engine.POSTGRES, Engine.POSTGRES), key, 500, indexed)) {
      ReconciliationReport report = rig.reconcile(KEY, SMALL_RANGES);

      assertThat(report.rows().summary().modified()).isEqualTo(ROWS / 500);
      assertThat(report.rows().segments())
          .singleElement()
          .satisfies(all -> assertThat(all.buckets()).isGreaterThan(100));
      assertThat(report.target().rowsFetched()).isLessThan(ROWS / 10);
    }
  }

  @Test
  void aConnectionCanForbidStreaming() {
    Connection metered =
        Rig.connection(Engine.POSTGRES.createDatabase(), /* allowStreaming= */ false);
    try (Rig rig =
        filled(new Rig(metered, Connection.to(Engine.DUCKDB.createDatabase())), "i", 30, true)) {
      ReconciliationReport report = rig.reconcile(KEY, SMALL_RANGES);

      assertThat(report.rows().summary().modified()).isEqualTo(ROWS / 30);
      assertThat(report.terms().strategy().hash()).isEqualTo("md5");
      assertThat(report.source().rowsFetched()).isLessThan(ROWS * 3 / 4);

      // Between a float and an integer at fixed places there is no checksum.
      ReconciliationReport refused =
          rig.reconcile(
              KEY,
              "comparison: {numeric_scale: 2}",
              "target: {connection: target, query: 'SELECT id, CAST(v AS DOUBLE) AS v FROM t'}");

      assertThat(refused.error()).contains("column v", "allow_streaming");
    }
  }

  @Test
  void aServerThatHashesWronglyIsStreamedWithAWarning() {
    try (Rig rig = new Rig(Engine.DUCKDB, Engine.POSTGRES)) {
      rig.source("id int, v int", "1, 1", "2, 2").target("id int, v int", "1, 1", "2, 3");
      rig.sql(Side.SOURCE, "CREATE MACRO md5(text) AS repeat('0', 32)");

      ReconciliationReport report = rig.reconcile(KEY, "hash_algorithm: md5");

      assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [v]");
      assertThat(report.terms().strategy().method()).isEqualTo("stream");
      assertThat(report.warnings()).singleElement().asString().contains("every row was read");
    }
  }

  /** Both tables, where one target row in {@code every} differs. */
  private static Rig filled(Rig rig, String key, int every, boolean indexed) {
    for (Side side : Side.values()) {
      String value = side.of("0", "CAST(i % " + every + " = 0 AS int)");
      rig.sql(
          side,
          "CREATE TABLE t AS SELECT "
              + key
              + " AS id, "
              + value
              + " AS v FROM generate_series(1, "
              + ROWS
              + ") n(i)");
      rig.sql(side, (indexed ? "CREATE INDEX t_id ON t (id); " : "") + "ANALYZE t");
    }
    return rig;
  }

  @Test
  void aConnectionThatForbidsStreamingIsNeverReadInBulk() {
    try (Rig rig = Rig.checksumming(Engine.DUCKDB, Engine.DUCKDB)) {
      for (Side side : Side.values()) {
        rig.table(side, "id text, v int")
            .sql(
                side,
                "INSERT INTO t SELECT i, "
                    + side.ordinal()
                    + " FROM "
                    + Engine.DUCKDB.series(20_000));
      }
      Reconciliation definition = Rig.definition("", "key_columns: [id]");
      List<Queries.Digest> unplaced = List.of(new Queries.Digest(null, 20_000, BigInteger.ONE));

      for (ReconciliationReport report :
          List.of(
              rig.reconcile(definition, true),
              rig.reconcile(definition, true, rig.answering("digest", unplaced)),
              rig.reconcile("key_columns: [id]", "bisection: {threshold: 1000000}"))) {
        assertThat(report.error()).contains("allow_streaming: false");
        assertThat(report.source().rowsFetched()).isLessThan(100);
      }
    }
  }

  @Test
  void aTypeWhoseChecksumIsWrongOnThisServerIsStreamed() {
    try (Rig rig = new Rig(Engine.DUCKDB, Engine.DUCKDB)) {
      for (Side side : Side.values()) {
        rig.sql(side, "CREATE MACRO hex(bytes) AS '00'")
            .table(side, "id int, b blob", "1, '" + side + "'", "2, ''");
      }

      ReconciliationReport report = rig.reconcile("key_columns: [id]", Rig.FINEST);

      assertThat(Rig.rows(report)).containsExactly("MODIFIED 1 [b]");
      assertThat(report.terms().strategy().method()).isEqualTo("stream");
    }
  }
}
