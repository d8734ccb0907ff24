package dev.tieout.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.access.Checksum.Hash;
import dev.tieout.core.catalog.Schema;
import dev.tieout.core.connection.Database;
import dev.tieout.core.connection.Secret;
import dev.tieout.core.failure.Cancellation;
import dev.tieout.core.verdict.ReconciliationReport;
import dev.tieout.engines.spark.SparkProvider;
import dev.tieout.testservers.HeavyServers;
import dev.tieout.testservers.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SparkDialectTest extends HeavyDialectContract {

  private static final class Spark implements EngineUnderTest {
    @Override
    public Database createDatabase() {
      TestDatabase db = HeavyServers.spark();
      return new SparkProvider.Spark(
          db.host(), db.port(), db.name(), db.user(), Secret.EMPTY, true, Map.of());
    }

    @Override
    public Set<Hash> hashes() {
      return Set.of(Hash.XXHASH64, Hash.MD5, Hash.SHA256);
    }

    @Override
    public Set<Capability> lacks() {
      return Set.of(Capability.UUID, Capability.TIME, Capability.RANGES, Capability.INTROSPECTION);
    }

    @Override
    public Map<String, String> spellings() {
      return Map.of(
          "double precision", "double",
          "float(24)", "float",
          "text", "string",
          "caseless text", "string COLLATE UTF8_LCASE",
          "json", "variant",
          "timestamp", "timestamp_ntz",
          "timestamp(3)", "timestamp_ntz",
          "timestamptz", "timestamp");
    }

    @Override
    public String literal(String literal, String type) {
      return type.equals("variant")
          ? "parse_json(" + literal + ")"
          : "CAST(" + literal + " AS " + type + ")";
    }

    @Override
    public String series(int count) {
      return "(SELECT id AS i FROM range(1, " + (count + 1) + ")) numbers";
    }

    @Override
    public String quote(String name) {
      return Engine.MARIADB.quote(name);
    }
  }

  @Override
  EngineUnderTest engine() {
    return new Spark();
  }

  @Override
  List<Value> ownValues() {
    return List.of(
        new Value("decimal(2,2)", "-0.5", "-0.50"),
        new Value("double", "'NaN'", "NaN"),
        new Value("float", "'-Infinity'", "-Infinity"),
        new Value("binary", "X'00ff'", "00ff"),
        new Value("timestamptz", "'2026-01-08 16:22:00+02:17'", "2026-01-08 14:05:00.000000"),
        new Value("timestamptz", "'1500-01-08 14:05:00Z'", "1500-01-08 14:05:00.000000"),
        new Value("array<string>", "array('a, b', NULL)", "[\"a, b\",null]"),
        new Value("struct<a: int>", "struct(NULL)", "{\"a\":null}"),
        new Value(
            "map<int, timestamp>",
            "map(1, '2026-01-08 14:05:00.000001')",
            "{\"1\":\"2026-01-08 14:05:00.000001\"}"));
  }

  @Override
  String endlessQuery() {
    return "SELECT id FROM range(0, 1000000000000000, 1, 1) WHERE xxhash64(id) = 1";
  }

  @Override
  String queryFailingLate() {
    return "SELECT IF(id = 29999, raise_error('late'), id) AS id FROM range(30000)";
  }

  @Override
  List<String> writingQueries() {
    return List.of("INSERT INTO t SELECT id FROM t", "FROM t INSERT OVERWRITE t SELECT id + 1");
  }

  @Test
  void twoSparksChooseXxhash64WhateverTheCollation() {
    String columns = "id int, v string COLLATE UTF8_LCASE";
    rig.source(columns, "1, 'a'", "2, 'b'").target(columns, "1, 'a'", "2, 'B'");

    for (String hash : List.of("auto", "xxhash64")) {
      ReconciliationReport report = rig.reconcile(KEY, Rig.FINEST, "hash_algorithm: " + hash);

      assertThat(Rig.rows(report)).containsExactly("MODIFIED 2 [v]");
      assertThat(report.terms().strategy().hash()).isEqualTo("xxhash64");
    }
  }

  @Test
  void theCatalogGivesADecimalsDigitsAndNotItsBytes() {
    rig.source("fee decimal(12,2)");

    Schema schema = rig.pools.catalog("source", Rig.TIMEOUT, new Cancellation()).schema(List.of());

    assertThat(schema.tables().get(0).columns().get(0).type().largest()).isEqualTo(9_999_999_999L);
  }

  @Test
  void stringsThatAreNotUtf8StillDiffer() {
    rig.source("id int, v string", "1, CAST(X'ff' AS STRING)");
    rig.target("id int, v string", "1, CAST(X'fe' AS STRING)");

    assertThat(Rig.rows(rig.reconcile(KEY))).containsExactly("MODIFIED 1 [v]");
  }

  @Test
  void aCharColumnsPaddingIsNoData() {
    rig.source("id int, v char(5)", "1, 'ab'", "2, 'ab'");
    rig.target("id int, v string", "1, 'ab'", "2, 'AB'");

    assertThat(Rig.rows(rig.reconcile(KEY, Rig.FINEST))).containsExactly("MODIFIED 2 [v]");
  }
}
